"""A student's line of text, and the view of a whole room of them. Nothing here uses a network."""
