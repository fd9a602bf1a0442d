"""Finding a game: who is there, challenges by name, and a bot or a ghost for a player who has waited."""
