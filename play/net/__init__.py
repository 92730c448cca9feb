"""Matches between computers: a host, his guests, and their windows."""
