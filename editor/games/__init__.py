"""Each game's level editor and tools."""
