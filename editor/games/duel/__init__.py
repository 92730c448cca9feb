"""The tools for painting hex maps."""
