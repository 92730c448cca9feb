"""Matches between computers: the host, its clients, and their windows."""
