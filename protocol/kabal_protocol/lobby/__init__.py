"""The requests and messages about finding a game: who is there, challenges by name, and rivals for one who waits."""
