"""Random walks by the thousand, on NumPy."""
