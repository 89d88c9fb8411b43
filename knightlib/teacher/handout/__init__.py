"""What goes out to students, and the answers to it."""
