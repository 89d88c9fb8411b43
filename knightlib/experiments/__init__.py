"""Many walks at once: tallies, sweeps, searches and counts."""
