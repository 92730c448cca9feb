"""Drawing, playing and printing Racetrack."""
