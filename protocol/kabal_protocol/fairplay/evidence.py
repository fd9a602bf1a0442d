"""What the server noticed about a run. It names no card and no address, so it can be shown while a deal is live."""

from typing import Literal, TypeAlias

from ..open_values import Open
from ..parts import Model

SignKind: TypeAlias = Literal[
    "pace", "burst", "solver", "bot", "evenness", "first_move", "undos", "hidden_cards", "earlier_attempt", "unexamined"
]
Strength: TypeAlias = Literal["none", "weak", "strong"]


class Sign(Model):
    """One finding about a run."""

    kind: Open[SignKind]
    strength: Open[Strength]
    """`strong` holds a win, `weak` only orders the moderators' queue, and `none` is a plain fact."""
    sentence: str
    """The finding, in English."""
    key: str
    """Names the sentence, so that it can be translated."""
    params: dict[str, int | float | str]
    """The values in the sentence."""
    moves: tuple[int, int] | None = None
    """The first and the last move that it is about, counted from 1, if it is about a stretch of the run."""


class Evidence(Model):
    """All the findings about a run against other people."""

    run: str
    suspicion: int
    """From 0 to 100, for ordering a queue. It is not a probability. Only a strong sign takes it above 79."""
    signs: list[Sign]
    """The strongest first."""
    move_ms: list[int]
    """When each move arrived, in milliseconds since the start."""
