"""Walks and lengths as other programs print them, behind `read_walk` and `read_tally`."""
