"""A notebook as it goes out: copied, translated, cut, and without its solutions."""
