"""Pages on which people mark by hand, and the marks that come back."""
