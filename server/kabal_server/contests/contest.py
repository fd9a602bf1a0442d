"""A contest and its runs as plain values. They know the rules of time, and nothing of sockets or SQL.

run:      waiting for its start → live → (being judged) → won | resigned | timeout | abandoned | stopped
contest:  open → closed, once none of its runs is live and none can start
"""

from dataclasses import dataclass, fields, replace
from functools import lru_cache
from typing import Final, NamedTuple, TypedDict

from kabal_engine import GAMES, Deal, Position, Score, Undo, commitment
from kabal_engine.grade import Grade
from kabal_engine.standings import NO_CARDS
from kabal_protocol.messages import Finished
from kabal_protocol.parts import Entrant, Outcome, Settings, Status
from kabal_protocol.scoring import RULES, free_cards

ENDING_COLUMNS: Final = ("outcome", "ms", "moves", "foundation", "foundation_ms", "score", "status", "reason")


class Terms(TypedDict, total=False):
    """What whoever opens a contest may say of it, besides its game, deal and settings."""

    code: str
    """The code by which it is watched: its room's, or its own."""
    sets_records: bool
    """Whether its wins may go on the boards of fastest wins."""
    rated: bool
    day: str
    """The date of the daily board that its runs go on."""
    entry_wall: int
    """When it stops taking players."""
    closes_wall: int
    """The earliest that it may close."""
    rules: int
    """The version of the scoring rules, if it is not the latest."""


@dataclass(frozen=True, slots=True)
class Contest:
    id: str
    kind: str
    """The name of its `Kind`."""
    game: str
    deal: int | None
    seed: str | None
    undo: Undo
    limit_ms: int
    grace_ms: int
    created_wall: int
    line: str | None = None
    sets_records: bool = False
    closed_wall: int | None = None
    closed_at: int | None = None
    code: str | None = None
    day: str | None = None
    entry_wall: int | None = None
    closes_wall: int | None = None
    rated: bool = False
    turn: int | None = None
    rules: int = RULES
    grade: Grade | None = None

    @property
    def settings(self) -> Settings:
        return Settings(undo=self.undo, limit_ms=self.limit_ms, grace_ms=self.grace_ms)

    @property
    def commitment(self) -> str | None:
        return commitment(GAMES[self.game], self.seed) if self.seed else None

    @property
    def closed(self) -> bool:
        return self.closed_wall is not None

    def takes_players(self, wall: int) -> bool:
        return not self.closed and self.entry_wall is not None and wall < self.entry_wall

    @property
    def free_cards(self) -> int:
        return free_cards(self.opening(), self.rules)

    def opening(self) -> Position:
        return _opening(self.game, self.seed or self.deal or 0, self.undo)


@lru_cache(maxsize=256)
def _opening(game: str, deal: Deal, undo: Undo) -> Position:
    """Everyone in a race is dealt the same, at the same moment."""
    return Position.start(GAMES[game], deal, undo)


class LoggedMove(NamedTuple):
    move: str
    ms: int
    home: int
    """Cards on the foundations after it."""


class Ending(NamedTuple):
    outcome: Outcome
    ms: int
    score: Score


@dataclass(frozen=True, slots=True)
class Run:
    id: str
    contest_id: str
    player_id: str
    epoch: int
    created_wall: int
    starts_at: int
    limit_at: int
    due_at: int
    interrupted: bool = False
    outcome: Outcome | None = None
    ms: int | None = None
    moves: int | None = None
    foundation: int | None = None
    foundation_ms: int | None = None
    score: int | None = None
    day: str | None = None
    status: Status = "ok"
    reason: str | None = None
    rank: int | None = None
    rating_before: int | None = None
    rating_after: int | None = None
    provisional: bool | None = None
    stopped_at: int | None = None
    stopped_as: Outcome | None = None
    """Set while it is being judged. It takes no more moves, but has no outcome yet, and so counts nowhere."""

    def stopped(self, now: int, asked: Outcome) -> "Run":
        """A deadline that came first takes precedence, and so does an earlier stop."""
        if self.stopped_as:
            return self
        return replace(self, stopped_at=min(now, self.due_at), stopped_as="abandoned" if now >= self.due_at else asked)

    def ending(self, log: list[LoggedMove]) -> Ending:
        """How a stopped run ends. A win or the time limit takes precedence."""
        assert self.stopped_at is not None and self.stopped_as
        # A node that heard late of a shortened limit may have taken moves beyond it. They do not score.
        counted = [move for move in log if self.starts_at + move.ms <= self.limit_at]
        score = Score.of((move.ms, move.home) for move in counted)
        if score.won:
            return Ending("won", score.foundation_ms, score)
        ms = max(min(self.stopped_at, self.limit_at) - self.starts_at, counted[-1].ms if counted else 0)
        return Ending("timeout" if self.stopped_at >= self.limit_at else self.stopped_as, ms, score)

    def ended(self, ending: Ending, held_because: str | None, free_cards: int) -> "Run":
        return replace(
            self,
            outcome=ending.outcome,
            ms=ending.ms,
            score=ending.score.beyond(free_cards).order,
            status="held" if held_because else "ok",
            reason=held_because,
            **ending.score._asdict(),
        )


class Participant(NamedTuple):
    """A run with its player."""

    run: Run
    name: str
    bot: bool
    epoch: int
    """The player's."""
    foundation: int
    moves: int
    """These two are as far as the journal has it, until the run has ended."""

    def entrant(self) -> Entrant:
        run, progress = self.run, {"foundation": self.foundation, "moves": self.moves}
        return Entrant(
            id=run.player_id, name=self.name, bot=self.bot, outcome=run.outcome, status=run.status, **progress
        )

    def finished(self) -> Finished:
        run = self.run
        return Finished(
            contest=run.contest_id,
            run=run.id,
            player=run.player_id,
            name=self.name,
            bot=self.bot,
            only_free_cards=bool(run.foundation) and run.score == NO_CARDS,
            **{name: getattr(run, name) for name in ENDING_COLUMNS if name != "score"},
        )


class Lineup(NamedTuple):
    """A run and what surrounds it."""

    contest: Contest
    own: Participant
    entrants: list[Participant]
    """In the order of their players' ids. Only its own, unless the contest's kind lists its entrants."""


@dataclass(frozen=True, slots=True)
class ScoredRun:
    """What ranks and ratings need to know of a run that has ended."""

    id: str
    player_id: str
    moves: int
    foundation: int
    foundation_ms: int
    score: int
    """Lower is better."""
    status: Status

    @classmethod
    def of(cls, run: Run) -> "ScoredRun":
        return cls(*(getattr(run, field.name) for field in fields(cls)))
