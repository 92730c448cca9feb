"""The track's surface, and the lines and measurements that are derived from it."""
