"""Tracks from and to other programs' formats."""
