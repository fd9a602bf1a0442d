"""The objects that appear in lists: leaderboards, profiles, histories and the like."""

from .parts import Entrant, Finish, Kind, Model, Outcome, RatingChange


class BoardEntry(Model):
    """One line of a leaderboard. Which fields are set depends on the board."""

    rank: int
    player: str
    name: str
    run: str | None = None
    outcome: Outcome | None = None
    ms: int | None = None
    """The time of a win; otherwise when the most cards were first on the foundations."""
    moves: int | None = None
    foundation: int | None = None
    rating: int | None = None
    provisional: bool | None = None
    streak: int | None = None


class DailyStatus(Model):
    """Today's daily in one game, and where a player stands in it."""

    game: str
    players: int
    """How many people are on its board."""
    live: bool = False
    """Whether the player's attempt is under way."""
    finish: Finish | None = None
    rank: int | None = None
    streak: int = 0
    """Dailies won on consecutive days, up to today or yesterday."""
    best_streak: int = 0
    share: str | None = None
    """The result as a line to paste into a chat. It gives nothing of the deal away."""


class GameRecord(Model):
    """How a player has done at one game. Practice is left out."""

    game: str
    played: int
    won: int
    """Runs in which every card went home."""
    lost: int
    races: int
    first_places: int
    fastest_ms: int | None
    rating: int | None
    provisional: bool
    streak: int
    best_streak: int


class PastRun(Finish):
    """A line of a player's history."""

    game: str
    kind: Kind
    date: str | None
    """A daily's date."""
    started: int
    closed: bool
    """Whether its contest has closed, and so its replay can be had."""
    rank: int | None
    """Its place in a race or challenge that has closed."""
    rating: RatingChange | None = None
    code: str | None = None
    """A challenge's code, in your own history only."""


class ExportedRun(PastRun):
    """A run with its moves."""

    timed_moves: list[tuple[str, int]]


class PublicRace(Model):
    """A race that anyone may watch."""

    code: str
    game: str
    elapsed_ms: int
    players: list[Entrant]


class Device(Model):
    """One of a player's tokens."""

    device: str
    """Names the token, and cannot be used as one."""
    created: int
    current: bool


class Tally(Model):
    """Two players' results against each other in one game, as the first of them sees it."""

    game: str
    wins: int
    draws: int
    losses: int
