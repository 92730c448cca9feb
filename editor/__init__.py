"""Documents, tools and panels for making levels, and the command line."""
