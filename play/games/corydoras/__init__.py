"""Drawing, playing and printing Corydoras."""
