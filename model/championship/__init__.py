"""Ranking players over the levels of a pack: results, points and standings."""
