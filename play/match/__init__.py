"""Playing one match: its controller, its page, the base of every board, replay and results."""
