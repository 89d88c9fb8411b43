"""marks.xlsx: written for a teacher to fill in, and read back so that all of it counts."""
