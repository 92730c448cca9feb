"""Reading and writing files: input is checked against limits, and no write can lose a file."""
