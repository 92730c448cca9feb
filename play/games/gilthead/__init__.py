"""Drawing, playing and printing Gilthead."""
