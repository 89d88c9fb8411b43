"""Catch the figures that a student's code draws, and read them as plain numbers."""
