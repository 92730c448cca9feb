"""The lab's panel, its heat maps and its report."""
