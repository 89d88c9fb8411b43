"""The kinds of exercise, and the tools for trying an answer out."""
