"""Live boards and charts for notebooks."""
