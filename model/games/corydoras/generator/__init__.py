"""Making Corydoras puzzles to order."""
