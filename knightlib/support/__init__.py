"""Checks on arguments, progress bars, and safe calls of a student's code."""
