"""Runs in play: checking each move, saving it before it is answered, and showing it to rivals and spectators."""
