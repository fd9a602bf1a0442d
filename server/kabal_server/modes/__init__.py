"""The ways to play. Each is a kind of contest, or a way to get into a race."""
