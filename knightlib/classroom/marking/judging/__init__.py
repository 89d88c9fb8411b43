"""Give each student's paper the marks that need no reader."""
