"""A player that sees only what a person would see, and never takes a move back."""

from .player import FULL_EFFORT, plan

__all__ = ["FULL_EFFORT", "plan"]
