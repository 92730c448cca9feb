"""Levels coming in and going out: the import dialog, exports, packs and standalone games."""
