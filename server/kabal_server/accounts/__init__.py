"""Players: their names, their tokens and their own data."""
