"""Drawing and playing Reign of Darkness."""
