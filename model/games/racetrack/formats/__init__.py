"""Importing and exporting tracks in other programs' formats."""
