"""Gilthead: stacking table legs from a river of blocks, against the clock."""
