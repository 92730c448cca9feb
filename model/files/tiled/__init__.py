"""Tiled's file formats, as far as hex maps and parks share them."""
