"""From a download of hand-ins to grades. pipeline.py takes the steps in order."""
