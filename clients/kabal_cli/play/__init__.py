"""Playing, without any drawing: signing in, starting a contest, turning keys into moves, and offline games."""
