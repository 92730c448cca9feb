"""The player's window and its library of levels and packs."""
