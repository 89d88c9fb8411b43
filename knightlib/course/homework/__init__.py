"""Each student's settings, and the answers that follow from them."""
