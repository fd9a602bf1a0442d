"""A tournament and its members as plain values.

open → running ⇄ paused → finished.  A ruling that calls for more play takes it from finished back to running.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Final

from kabal_protocol.parts import Model, Player
from kabal_protocol.tournaments.formats.table import Line, places
from kabal_protocol.tournaments.parts import EntryStatus, MatchState, Round, State, TournamentSettings

START_PATIENCE_MS: Final = 3_600_000
"""How long past its time a tournament, or a timed round, waits for its players."""
RULING_PATIENCE_MS: Final = 300_000
"""How long play waits for a ruling on a held run."""
RESULT_MS: Final = 5000
"""The least time that a person has to read a duel's result before the next countdown."""


class Pairing(MatchState):
    """A match of the bracket as it is stored. Its `held_until` is in play time."""

    players: list[str | None]
    held_duel: str | None = None


class Progress(Model):
    rules: int = 1
    """The version of the scoring rules."""
    round: int = 0
    rounds: list[Round] = []  # noqa: RUF012 - Pydantic copies a default
    next_round: int | None = None
    """Of the series."""
    seeds: list[str] | None = None
    undecided: bool = False
    """Whether it has a bracket whose final has no winner."""
    live: dict[str, int] = {}  # noqa: RUF012
    """The contests that have not closed, each with its round."""
    stopping: list[str] = []  # noqa: RUF012
    """Those of them that a ruling has set aside, and whose runs are yet to be stopped."""
    full: bool = False
    """Whether its log has no room for more races."""
    winning_run: str | None = None
    unwon: bool = False
    """Whether it has a bracket with no champion who has played."""
    closed: bool = False
    """Whether it was a moderator who ended it."""
    held_until: int | None = None
    """Set while its finish, or the draw of its knockout, waits for a ruling."""
    referred: list[str] = []  # noqa: RUF012
    """The runs on which a moderator has ruled, and which the table is yet to follow."""


@dataclass(slots=True)
class Tournament:
    code: str
    id: str
    """Orders tournaments by when they were made."""
    join_code: str
    name: str
    settings: TournamentSettings
    deals: list[int]
    touched_wall: int
    progress: Progress = field(default_factory=Progress)
    state: State = "open"
    club: str | None = None
    version: int = 0
    next_at: int | None = None
    """When its next round, or its knockout, is to start."""
    ends_at: int | None = None
    paused_at: int | None = None
    due_at: int | None = None
    short_of_deals: bool = False
    stale: bool = False
    finished_wall: int | None = None

    @property
    def is_arena(self) -> bool:
        return self.settings.format == "arena"

    @property
    def has_bracket(self) -> bool:
        return self.settings.format in ("knockout", "cup")

    @property
    def seeded(self) -> bool:
        return self.progress.seeds is not None

    @property
    def runs_itself(self) -> bool:
        """Whether its duels start as their players become free, with no rounds to wait for."""
        return self.is_arena or self.seeded

    @property
    def gives_up_at(self) -> int | None:
        """When it ends, if the round that is due has not found its players. Or one could play it alone, days later."""
        by_the_clock = self.settings.timed or self.settings.starts is not None
        if self.state != "running" or self.next_at is None or not (by_the_clock and self.progress.next_round):
            return None
        return self.next_at + max(START_PATIENCE_MS, self.settings.break_ms)

    def places(self, members: Iterable["Member"]) -> dict[str, int | None]:
        """Of everyone in its table, best first."""
        lines = [it.totals for it in members if it.in_table]
        if self.progress.rules == 1:
            lines = [replace(line, played=True) for line in lines]
        return places(lines, unwon=self.state == "finished" and self.progress.unwon)

    def played_out(self, now: int) -> bool:
        if self.progress.live or self.state == "open":
            return False
        if self.progress.full:
            return True
        if self.is_arena:
            return self.ends_at is not None and (self.paused_at or now) >= self.ends_at
        if self.has_bracket:
            return self.seeded and not self.progress.undecided
        return self.progress.next_round is None


@dataclass(slots=True)
class Member:
    """An organiser, or someone who has asked to play, or both."""

    player_id: str
    name: str
    bot: bool
    connected: bool
    away_at: int | None
    organiser: bool
    status: EntryStatus | None
    sitting_out: bool
    raced: bool
    ready_at: int
    """The earliest that their next duel may start."""
    last_rival: str | None
    points: int
    wins: int
    win_ms: int
    stage: int
    detail: str
    played: bool

    @property
    def player(self) -> Player:
        return Player(id=self.player_id, name=self.name, bot=self.bot)

    @property
    def entered(self) -> bool:
        return self.status == "entered"

    @property
    def present(self) -> bool:
        return self.entered and bool(self.connected) and not self.sitting_out

    @property
    def expected_until(self) -> int:
        """One whom a restart or a lost node has cut off is waited for until then. For anyone else it is past."""
        return 0 if self.sitting_out else self.away_at or 0

    @property
    def in_table(self) -> bool:
        return self.status == "entered" or (self.status in ("withdrawn", "pending") and bool(self.raced))

    @property
    def involved(self) -> bool:
        """Whether they are sent its changes without asking."""
        return self.organiser or self.status in ("entered", "pending", "invited")

    @property
    def totals(self) -> Line:
        """Enough of their line to rank it."""
        return Line(self.player_id, self.points, self.wins, self.win_ms, self.stage, played=bool(self.played))

    @property
    def line(self) -> Line:
        line = Line(self.player_id, self.points, self.wins, self.win_ms, self.stage, *json.loads(self.detail))
        line.played = bool(self.played)
        return line


def walkover_at(pair: list[Member], patience_ms: int) -> int:
    """When a duel that has not been able to start is given to one of the two."""
    return max(max(it.ready_at + patience_ms, it.expected_until) for it in pair)
