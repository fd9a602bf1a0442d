"""Rooms: the players who will race each other, and the terms."""
