"""Redraws a real circuit at a playable size, as a cartographer would."""
