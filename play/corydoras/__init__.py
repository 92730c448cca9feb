"""Corydoras in stone, wood, cloth and rope."""
