"""A park for a game engine, and back: GeoJSON and Tiled maps."""
