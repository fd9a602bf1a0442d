"""Judging whether a run was played by a person."""
