"""Checks and reviews finished games, from game records and signed replays."""
