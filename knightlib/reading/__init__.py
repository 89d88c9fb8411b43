"""Other people's files: printed walks, saved tallies and submitted notebooks."""
