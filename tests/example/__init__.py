"""Chomp, the worked example of docs/new-game.md. It is not shipped."""
