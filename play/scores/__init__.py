"""What the player keeps of finished matches: medals, personal bests and best runs."""
