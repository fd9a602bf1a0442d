"""Practice: playing alone, for no rank."""
