"""Reign of Darkness: a duel for light on a dark hex map."""
