"""The exact search for par."""
