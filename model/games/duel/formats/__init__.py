"""Importing and exporting hex maps in other programs' formats."""
