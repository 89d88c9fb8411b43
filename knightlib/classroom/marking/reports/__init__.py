"""What a teacher gets back, and passes on."""
