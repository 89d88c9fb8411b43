"""Text, tables and tallies, on their way to and from the disk."""
