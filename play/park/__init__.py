"""A park from above, and its crowd."""
