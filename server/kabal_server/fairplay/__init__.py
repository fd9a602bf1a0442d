"""Judging whether a run was played by a person, and keeping the evidence."""
