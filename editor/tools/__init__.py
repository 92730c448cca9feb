"""What every game's editor is built from: the level editor, its canvas, tools and gestures."""
