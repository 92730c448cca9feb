"""Drawing and playing a park."""
