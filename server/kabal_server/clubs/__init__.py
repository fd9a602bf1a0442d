"""Clubs with their weekly tournaments and seasons, the server's own arena, and the list of what is coming."""
