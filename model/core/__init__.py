"""What all games share: levels, rules, matches, seats, bots, and the list of games."""
