"""The keys of all commands: their defaults, the user's changes, and their names in hints."""
