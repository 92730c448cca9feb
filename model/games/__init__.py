"""Each game's level, rules, bots, edits and measures."""
