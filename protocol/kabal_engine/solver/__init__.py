"""Finds a winning line for a table whose cards are all known, or proves that there is none."""

from .budget import Budget
from .solution import Solution, solve

__all__ = ["Budget", "Solution", "solve"]
