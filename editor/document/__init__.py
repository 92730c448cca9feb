"""One open level: its undo history, its file, its analysis and its recovery copy."""
