"""Walks as other programs print them, behind `read_walk`."""
