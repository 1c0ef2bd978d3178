"""Running the work, marking it, and deciding whether a lost mark is final."""
