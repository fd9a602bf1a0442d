"""Looking back at a game. `docs/grades.md` gives the method."""

from typing import Annotated, Final, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from .envelope import BaseMessage, BaseRequest, DealNumber, Text
from .open_values import Open
from .parts import Ghost, Model, is_none

MOST_MOVE_TEXT: Final = 3600


class GetReview(BaseRequest):
    """Answered at once by `review`; ask again while that is `waiting`. Give a `run`, or a game played with no server.

    It is refused with `still_open` while anyone can play the deal for a rank. If the time is known, the error's
    `params` have it as a `date` and a `time` in UTC, such as `2030-03-15` and `01:00`.
    """

    type: Literal["review"] = "review"
    run: Text | None = Field(None, exclude_if=is_none)
    game: Text | None = Field(None, exclude_if=is_none)
    deal: DealNumber | None = Field(None, exclude_if=is_none)
    seed: Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{64}$")] | None = Field(None, exclude_if=is_none)
    moves: Annotated[str, StringConstraints(max_length=MOST_MOVE_TEXT)] | None = Field(None, exclude_if=is_none)
    """With a space between each and the next."""

    @model_validator(mode="after")
    def _names_one_game(self) -> Self:
        given = {name for name in ("run", "game", "deal", "seed", "moves") if getattr(self, name) is not None}
        if given != {"run"} and given - {"moves"} not in ({"game", "deal"}, {"game", "seed"}):
            raise ValueError("give either a run, or a game with its deal or seed and its moves")
        return self


class Stretch(Model):
    """Positions in a row that have one verdict. Position 0 is the opening, and position N follows move N."""

    first: int
    last: int
    verdict: Open[Literal["winnable", "lost", "unknown"]]
    """Without taking anything back. `winnable` and `lost` are proved; `unknown` means that the solver cannot tell."""


class Odds(Model):
    """Two ways to play, tried on the same shuffles of the cards that the player had not seen."""

    cause: Open[Literal["choice", "luck", "unclear"]]
    unseen: int
    """How many cards were shuffled."""
    shuffles: int
    played: int
    """In how many shuffles the solver found a win after the move that was played."""
    better: int
    """In how many it found one after the better way."""
    steps: int
    """How many moves of the better way were tried: those up to the first unseen card."""


class TurningPoint(Model):
    """A move before which the game could be won, and after which no win is known."""

    move: int
    """Counted from 1, undos included."""
    taken_back: bool
    better: list[str]
    """A win from the position before it, or the first 500 moves of one."""
    odds: Odds | None
    """Only for a game that hides cards, and a move that is proved to lose."""


class Review(BaseMessage):
    """What the solver makes of a game."""

    type: Literal["review"] = "review"
    status: Open[Literal["waiting", "ready"]]
    ahead: int = 0
    """While it is `waiting`, how many reviews come before it. The lists are empty until it is `ready`."""
    stretches: list[Stretch] = Field(default_factory=list)
    turns: list[TurningPoint] = Field(default_factory=list)
    """In the order of play. At most one was not taken back."""
    finish: list[str] = Field(default_factory=list)
    """A win from the last position, if the game ended while there was one."""
    shorter: list[str] = Field(default_factory=list)
    """For a game that was won, a win from the opening in fewer moves, if the solver found one."""
    ghosts: list[Ghost] = Field(default_factory=list)
    """Those whom an unranked run raced, who are in no standings. It is filled while `waiting` too."""
