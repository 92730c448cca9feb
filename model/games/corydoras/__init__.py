"""Corydoras: match-three for four, where a clear drags its whole line along."""
