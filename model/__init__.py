"""Levels, rules, bots, analysis and files. No Qt."""
