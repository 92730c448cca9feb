"""The tools for painting Corydoras boards."""
