"""How many tours there are: exactly on small boards, by estimate on larger ones."""
