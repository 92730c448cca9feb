"""The page on which a lesson is taken, and its pointer."""
