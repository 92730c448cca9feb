"""Hexagonal maps of the Tiled editor, as TMX and TMJ."""
