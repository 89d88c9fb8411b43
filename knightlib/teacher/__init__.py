"""Handing notebooks out, and reading those that come back."""
