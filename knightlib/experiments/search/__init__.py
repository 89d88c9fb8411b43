"""A tour whenever one exists: search a small core of the board, then add the rest in tiles."""
