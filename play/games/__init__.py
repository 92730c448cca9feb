"""Each game's scene, board, input, panel, text and printed sheets."""
