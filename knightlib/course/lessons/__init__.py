"""A file of checks for each lesson, named after it. They hold properties and cases."""
