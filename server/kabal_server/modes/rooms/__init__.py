"""Rooms: the players who will race each other, and the terms.

A quick match is a room too, opened by the server, so that it is started and rematched in the same way.
"""
