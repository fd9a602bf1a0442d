"""The objects in a tournament's messages."""

from typing import Literal, TypeAlias

from pydantic import Field

from kabal_engine import Undo
from kabal_engine.grade import GRADES, Grade

from ..open_values import Open
from ..parts import Entrant, Keyed, Model, Player, Settings, Standing
from .formats.knockout import Again
from .formats.table import Cut
from .situation import Situation

Format: TypeAlias = Literal["series", "knockout", "cup", "arena"]
State: TypeAlias = Literal["open", "running", "paused", "finished"]
Door: TypeAlias = Literal["open", "approval", "locked"]
EntryStatus: TypeAlias = Literal["entered", "pending", "invited", "withdrawn", "removed"]
WaitingFor: TypeAlias = Literal[
    "answer",
    "approval",
    "start",
    "organiser",
    "break",
    "round",
    "rival",
    "pairing",
    "deal",
    "resume",
    "return",
    "ruling",
]
Effect: TypeAlias = Literal["follows", "already", "void", "organiser", "stands"]
Action: TypeAlias = Literal[
    "start_round",
    "pause",
    "resume",
    "finish",
    "set",
    "notice",
    "admit",
    "remove",
    "abort_round",
    "void_round",
    "replay_round",
    "strike",
    "restore",
    "add_organiser",
    "drop_organiser",
    "hand_over",
    "new_join_code",
]


class TournamentSettings(Model):
    """How a tournament is played. A field that its format does not use is ignored."""

    format: Open[Format]
    games: list[str]
    """The game of each round in turn, starting again at the end. An arena plays the first."""
    rounds: int = 3
    """In a series, or in the series of a cup."""
    drop: int = 0
    """How many of each player's worst rounds are left out."""
    best_of: int = 1
    qualifiers: int = 4
    """How many go on from the series of a cup to its knockout."""
    duration_ms: int = 1_800_000
    """How long an arena makes new pairs."""
    timed: bool = False
    """Whether each round of a series starts by itself after the break, rather than by `start_round`."""
    break_ms: int = 0
    """The pause before a timed round, and before each of a player's duels in a knockout."""
    undo: Open[Undo] = "free"
    limit_ms: int = 900_000
    grace_ms: int = 60_000
    numbered: bool = False
    """Whether the organiser has named numbered deals, and so can know the cards."""
    grade: Open[Grade] | None = None
    """The grade of its secret deals, if the organiser has asked for one."""
    starts: int | None = None
    """When it starts by itself, in milliseconds since 1970."""
    door: Open[Door] = "open"
    """With `approval`, one who joins is `pending` until an organiser admits them. With `locked`, they are refused."""
    listed: bool = False
    """Whether `tournaments` lists it, and anyone may join it by its public code."""
    bots: bool = True
    """Whether declared bots may join."""
    show_join_code: bool = False
    """Whether the audience is shown the join code."""

    @property
    def race(self) -> Settings:
        return Settings(undo=self.undo, limit_ms=self.limit_ms, grace_ms=self.grace_ms)

    @property
    def known_grade(self) -> Grade | None:
        return next((grade for grade in GRADES if grade == self.grade), None)

    @property
    def series_rounds(self) -> int:
        return self.rounds if self.format in ("series", "cup") else 0

    def game_of(self, round_number: int) -> str:
        return self.games[(round_number - 1) % len(self.games)]


class TableRow(Model):
    """A player's line in a tournament's table."""

    rank: int | None
    """Exact ties share a rank. `null` for one who has not played in a race that counts, and so has no place.

    The winners of a finished tournament have rank 1. Nobody has it if a bracket ended without a champion who played.
    """
    player: str
    name: str
    bot: bool = False
    points: int
    """In a knockout: duels won. In a cup: points from its series."""
    wins: int = 0
    """Deals won, which split equal points."""
    win_ms: int = 0
    """The time over those wins, which splits equal wins."""
    scores: list[int | None] = Field(default_factory=list)
    """The points from each round of a series, with `null` for one that is not scored; or from an arena's last duels."""
    dropped: list[int] = Field(default_factory=list)
    """The numbers of the rounds that do not count towards `points`."""
    streak: int = 0
    """Duels won in a row in an arena. From 2, points are doubled."""
    cards: int = 0
    """In a cup whose knockout is drawn: the cards home over all rounds of its series."""
    cut: Open[Cut] | None = None
    """Set if they were level with others at a cup's cut: whether `cards` or a `lot` put them through, or out."""
    status: Open[EntryStatus] = "entered"
    sitting_out: bool = False
    away: bool = False


class Round(Model):
    """A round of a series that has been started."""

    round: int
    game: str
    contest: str
    status: Open[Literal["live", "closed", "void", "to_replay"]]


class MatchState(Model):
    round: int
    """In a cup, the numbers go on from those of the series."""
    slot: int
    """From 0, from the top of the bracket."""
    wins: list[int]
    winner: str | None
    bye: bool
    walkover: bool
    live: str | None
    """The id of the duel that is under way."""
    ties: int = 0
    """How many of its latest duels in a row were tied. The third goes to the better seed."""
    by_seed: bool = False
    """Whether its latest result is a third tie, which went to the better seed."""
    again: Open[Again] | None = None
    """Why its present or next duel is a replay: the last was a `tie`, was `held` with no ruling, or was made `void`."""
    held: str | None = None
    """The id of the player whose held run it waits for a ruling on. That duel counts for nobody meanwhile."""
    held_until: int | None = None
    """When it stops waiting for the ruling, on the same clock as `now` in `welcome`."""


class BracketMatch(MatchState):
    """Two players' match in a knockout. Its winner goes to slot `slot // 2` of the next round."""

    players: list[Player | None]
    """Always two. `null` is a bye, or a player who is not yet known."""


class Ruling(Keyed):
    """A line of a tournament's public log."""

    number: int
    time: int
    action: Open[Action]
    """Also the server's `walkover`, `hold`, `replay_held`, `forfeit_held`, `close`, `unclose` and `reopen`."""
    by: Player | None
    """`null` for the server."""
    player: Player | None
    """Whom it concerns."""
    round: int | None
    run: str | None
    reason: str | None
    """The organiser's own words. For a `notice`, its text. For a hold or strike, `null` to others."""
    changed: list[str]
    """For `set`, the names of the settings."""
    text: str
    """The whole ruling as a sentence."""


class UndoneMatch(Model):
    """A match of a bracket as it stands, which a ruling would undo."""

    round: int
    slot: int
    players: list[str | None]
    """Their names."""
    wins: list[int]
    winner: str | None
    live: bool = False
    """Whether a duel of it is under way, and would be stopped."""


class TableEffect(Keyed):
    """What a ruling on a run does to the run's tournament."""

    tournament: str
    name: str
    effect: Open[Effect]
    """Only with `follows` does the table change.

    `already`: the table treats the run so already. `void`: its race no longer counts. `organiser`: an organiser's
    strike stands. `stands`: the bracket has been played on from that result, and only an organiser can undo it.
    """
    undoes: list[UndoneMatch] = Field(default_factory=list)
    """If there are any, the ruling must be confirmed."""
    dethrones: list[str] = Field(default_factory=list)
    """The names of a finished tournament's winners who would no longer be."""
    text: str
    """`effect` as a sentence, which is true both before the ruling and after it."""


class OwnPart(Model):
    """Where the player who is sent the message stands in a tournament."""

    organiser: bool
    status: Open[EntryStatus] | None
    """`null` if they have not asked to join."""
    row: TableRow | None
    """Their line, even if `standings` is cut short."""
    waiting_for: Open[WaitingFor] | None
    """Why they are not playing, when they are not. `null` if they have nothing more to play.

    `answer`: they are invited, and are to join or leave. `approval`: an organiser is to admit them. `start`: it has
    not begun. `organiser`: a round starts by hand. `break`: until `next_at`. `round`: others are still playing.
    `rival`: their rival is not known, or not here. `pairing`: for someone to be free. `deal`: for a winnable deal.
    `resume`: it is paused. `return`: they are sitting out. `ruling`: on a held run, until `next_at` at the latest.
    """
    next_at: int | None
    """When they next play, or get a walkover, on the same clock as `now` in `welcome`."""
    rival: Player | None
    """Their next or present rival in a knockout."""
    situation: Situation = Field(default_factory=Situation)
    """All this and more, in words for them."""


class TournamentBrief(Model):
    """A line in a list of tournaments."""

    code: str
    name: str
    format: Open[Format]
    games: list[str]
    state: Open[State]
    entrants: int
    starts: int | None
    finished: int | None
    club: str | None
    """Only for the club's members, and in a list that was asked for by the club's code."""
    winners: list[Player]
    """At most 5. It is empty if nobody played, or if a bracket ended without a champion."""
    more_winners: int = 0
    """How many others share the first place."""
    rank: int | None = None
    """In a list of one player's tournaments: their final rank."""
    organiser: bool = False
    """In a list of one player's tournaments: whether they organise it."""


class FeedItem(TournamentBrief):
    """A tournament has finished, or its final table has changed."""

    number: int
    """Higher than that of the item before."""


class TournamentRun(Standing):
    """An ended run. Its `status` and `reason` are the tournament's, which follow its rulings."""

    round: int
    counts: bool
    """`false` if its round or duel is void or undone."""
    closed: bool
    """Whether its race has closed, and so its replay can be had."""


class LiveRace(Model):
    """A tournament's race that is under way. It shows no card."""

    contest: str
    round: int
    game: str
    elapsed_ms: int
    """Negative during the countdown."""
    limit_ms: int
    entrants: int
    ended: int
    players: list[Entrant]
    """The leading 16, best first."""
