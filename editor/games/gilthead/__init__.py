"""The tools for setting up games of Gilthead."""
