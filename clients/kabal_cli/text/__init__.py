"""Wording and formatting, shared by line mode and the full-screen client."""
