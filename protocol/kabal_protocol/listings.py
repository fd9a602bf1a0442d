"""The objects that appear in lists: leaderboards, profiles, histories and the like."""

from typing import Literal, Self

from pydantic import Field

from kabal_engine import Game
from kabal_engine.card import NAMES, PACK
from kabal_engine.grade import Grade
from kabal_engine.rulebook import rules_of

from .fairplay.evidence import Evidence
from .open_values import Open
from .parts import CardName, Entrant, Finish, Kind, Model, Outcome, Phrase, RatingChange, phrase_of


class GameInfo(Model):
    """A game as data, from which a client can lay out a table and predict moves."""

    id: str
    title: str
    columns: int
    dealt: int
    """Cards dealt across the columns. The rest go to the leftmost cells, or to the stock if there are no cells."""
    face_down: bool
    """Whether all but the last card of each column start face down."""
    cells: int
    takes: dict[str, list[CardName]]
    """For each card, the cards that may be built on it."""
    fills_empty: list[CardName]
    """The cards that may go to an empty column."""
    sequence_limit: Open[Literal["none", "cells"]]
    """`cells`: a sequence may hold one card more than there are free cells."""
    rules: list[str]
    advice: list[str]
    rule_phrases: list[Phrase] = Field(default_factory=list)
    """`rules` for translating."""
    advice_phrases: list[Phrase] = Field(default_factory=list)
    """`advice` for translating."""
    aliases: list[str] = []  # noqa: RUF012 - Pydantic copies defaults
    """Other names by which people may ask for it."""

    @classmethod
    def of(cls, game: Game) -> Self:
        rules = rules_of(game)
        return cls(
            id=game.id,
            title=game.title,
            columns=game.columns,
            dealt=game.dealt,
            face_down=game.face_down,
            cells=game.cells,
            takes={NAMES[base]: [NAMES[card] for card in game.takes[base]] for base in PACK},
            fills_empty=[NAMES[card] for card in PACK if game.fills_empty(card)],
            sequence_limit=game.sequence_limit,
            rules=list(rules),
            advice=list(game.advice),
            rule_phrases=list(map(phrase_of, rules)),
            advice_phrases=list(map(phrase_of, game.advice)),
            aliases=list(game.aliases),
        )


class BoardEntry(Model):
    """One line of a leaderboard. Which fields are set depends on the board."""

    rank: int
    player: str
    name: str
    run: str | None = None
    outcome: Open[Outcome] | None = None
    ms: int | None = None
    """The time of a win; otherwise when the most cards were first on the foundations."""
    moves: int | None = None
    foundation: int | None = None
    rating: int | None = None
    provisional: bool | None = None
    streak: int | None = None


class DailyResult(Model):
    """How a player did in one day's daily."""

    date: str
    players: int
    """How many people are on its board."""
    finish: Finish
    rank: int | None
    """`null` if the run is not on the board."""
    share: str
    share_phrase: Phrase | None = None
    """`share` for translating."""


class DailyStatus(Model):
    """Today's daily in one game, and where a player stands in it."""

    game: str
    players: int
    """How many people are on its board."""
    grade: Open[Grade] | None = None
    """`null` until its deal has been drawn and graded."""
    live: bool = False
    """Whether the player's attempt is under way."""
    finish: Finish | None = None
    rank: int | None = None
    streak: int = 0
    """Dailies won on consecutive days, up to today or yesterday. Losing today's makes it 0."""
    best_streak: int = 0
    share: str | None = None
    """The result as a line to paste into a chat. It gives nothing of the deal away."""
    share_phrase: Phrase | None = None
    """`share` for translating."""
    yesterday: DailyResult | None = None
    """The player's result in yesterday's daily, which may have ended after midnight."""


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
    kind: Open[Kind]
    date: str | None
    """A daily's date."""
    started: int
    closed: bool
    """Whether its contest has closed, and so its replay can be had."""
    rank: int | None
    """Its place, once its contest has closed. A daily has `board_rank` instead."""
    rating: RatingChange | None = None
    code: str | None = None
    """A challenge's code, in your own history only."""
    board_rank: int | None = None
    """A daily's rank on that day's board, so far."""
    grade: Open[Grade] | None = None
    """Its deal's grade, if it has one."""


class ExportedRun(PastRun):
    """A run with its moves."""

    timed_moves: list[tuple[str, int]]
    evidence: Evidence | None = None
    """What the server noticed about it, if it was against other people."""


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
