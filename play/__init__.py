"""Scenes that draw a game, and the windows in which it is played."""
