"""Draws new tracks to order."""
