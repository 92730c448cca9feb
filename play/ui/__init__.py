"""Widgets, dialogs, icons and the theme, which every window uses."""
