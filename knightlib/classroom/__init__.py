"""What only a teacher runs."""
