"""Drawing, playing and printing Park."""
