"""What the detector is given, and what it gives back."""

from typing import Literal, NamedTuple


class Burst(NamedTuple):
    """What the server knew of the link when many moves arrived together."""

    seq: int
    """The first of the moves."""
    since_ms: int | None
    """They were made no earlier than this. None after a new connection, which knows nothing of the old one."""
    dropped: bool
    """Whether the link had been silent, although it was pinged."""


class Comparison(NamedTuple):
    """Whether a bot would have played as the run did between two of its moves. No later move can change that."""

    start: int
    end: int
    effort: int
    alike: bool


class Groundwork(NamedTuple):
    """What can be worked out while a run is being played. Its fields are a `Case`'s."""

    compared: tuple[Comparison, ...]
    certified_line: str | None


class Case(NamedTuple):
    game: str
    deal: int | str
    moves: list[str]
    times: list[int]
    """When each move arrived."""
    ms_per_decision: int
    """The fastest that a hand is taken to be."""
    certified_line: str | None = None
    """The solver's line from the opening, if it has been sought. Empty if none was found."""
    bursts: tuple[Burst, ...] = ()
    interrupted: bool = False
    """Whether the clock stood still during the run, so that its times say nothing of the player's pace."""
    compared: tuple[Comparison, ...] = ()
    """What was worked out while the run was being played. It saves time, and changes no finding."""

    @property
    def may_be_studied(self) -> bool:
        """Anyone can practise a numbered deal with hints, and learn its hidden cards and the solver's line."""
        return isinstance(self.deal, int)


class Finding(NamedTuple):
    key: str
    """Of its sentence. The part before the dot is its kind."""
    params: dict[str, int | float]
    strength: Literal["none", "weak", "strong"] = "none"
    weight: int = 0
    """What a weak one adds to the suspicion."""
    moves: tuple[int, int] | None = None
