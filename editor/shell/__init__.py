"""The editor's window: its tabs, docks, menus and file commands."""
