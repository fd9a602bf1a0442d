"""Challenges: one deal that friends play at different times, racing the ghosts of those who went before."""
