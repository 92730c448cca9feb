"""The plane geometry that tracks and parks share."""
