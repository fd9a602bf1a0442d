"""What is true of a tournament or of one of its players, and what comes next. The server words it for every client."""

from pydantic import Field

from ..parts import Model, Phrase


class TablePlace(Model):
    """Where a player stands in the table."""

    rank: int
    entrants: int
    points: int | None
    """`null` where a bracket decides the place."""


class OwnRace(Model):
    """The last race that a tournament dealt to a player. It may be under way."""

    contest: str
    playing: bool
    """Whether their run in it had yet to end."""
    counts: bool = True
    """`false` if it was stopped or set aside, so that its standings mean nothing."""
    struck: list[str] = Field(default_factory=list)
    """Its runs that the tournament has struck. The race's own standings know nothing of that."""
    occasion: Phrase | None
    """Its round. `null` in an arena or a match."""
    verdict: Phrase | None
    """What came of it, as a heading for its result. `null` if the standings say it all."""


class Situation(Model):
    """What is true, and what comes next. It is sent again when that changes, also if only time has changed it."""

    headline: Phrase = Field(default_factory=Phrase)
    """It has no full stop."""
    at: int | None = None
    """A time that completes the headline, on the same clock as `now` in `welcome`."""
    detail: Phrase | None = None
    news: list[Phrase] = Field(default_factory=list)
    """Why the last race or ruling had the effect that it had: a tie, a walkover, a void round or a strike."""
    score: Phrase | None = None
    """Of a player's present or last match, if that is of more than one duel."""
    place: TablePlace | None = None
    """A player's, once it means something."""
    race: OwnRace | None = None
