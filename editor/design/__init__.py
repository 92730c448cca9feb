"""The dialogs that design with the user: Make It Fair, and New from Wishes."""
