"""The files that the command keeps for its user: accounts, commitments, saved games and preferences."""
