"""Reading and writing files, with limits and without losing any."""
