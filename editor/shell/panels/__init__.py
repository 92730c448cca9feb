"""The docked panels that every game shares."""
