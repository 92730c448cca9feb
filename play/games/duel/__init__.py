"""Drawing, playing and printing Reign of Darkness."""
