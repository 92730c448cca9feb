"""The tools for laying out parks."""
