"""Levels on paper: PDF and printing."""
