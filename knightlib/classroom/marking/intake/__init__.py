"""What comes in: the download, the roster and each notebook."""
