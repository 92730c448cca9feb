"""Championships on screen: the standings, results handed in, and series."""
