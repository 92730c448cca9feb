"""Making new parks to order."""
