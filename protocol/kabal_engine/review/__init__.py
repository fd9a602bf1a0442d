"""Looking back at a game: where the time went, where it could still be won, and what lost it."""

from .analysis import Analysis, Turn, analyse
from .last_chance import LastChance, Review, review
from .pauses import MILESTONES, Timing, timing

__all__ = ["MILESTONES", "Analysis", "LastChance", "Review", "Timing", "Turn", "analyse", "review", "timing"]
