"""Contests and their runs: how they start, end and are shown."""
