"""Draws new maps to order."""
