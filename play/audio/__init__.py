"""The games' sounds."""
