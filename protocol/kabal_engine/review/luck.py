"""Tells a bad choice from bad luck, by trying two ways to play on the same shuffles of the unseen cards."""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from math import comb
from random import Random
from typing import Final, Literal, TypeAlias

from ..card import PACK, Card
from ..game import Game
from ..move import Move
from ..rules import apply
from ..table import Table
from .timeline import Solver

Cause: TypeAlias = Literal["choice", "luck", "unclear"]

SHUFFLES: Final = 40
_BY_CHANCE: Final = 0.05
"""A lead counts only if two equally good moves would give it at most this often."""
_NO_LEAD: Final = 2


@dataclass(frozen=True)
class Odds:
    cause: Cause
    unseen: int
    """How many cards the player had never been shown."""
    shuffles: int
    played: int
    """In how many of the shuffles a win was found after the move that was played."""
    better: int
    """And in how many after the other way."""
    steps: int
    """How many moves the other way takes to show an unseen card."""


def unseen_in(tables: Sequence[Table]) -> set[Card]:
    """The cards that none of a game's tables has shown. One that an undo covered again has been seen."""
    unseen = set(PACK)
    for table in tables:
        unseen &= {
            *table.stock,
            *(card for it, count in zip(table.columns, table.hidden, strict=True) for card in it[:count]),
        }
    return unseen


class Shuffles:
    """Ways in which the unseen cards could have lain. Where they really lay plays no part."""

    def __init__(
        self, game: Game, table: Table, unseen: Set[Card], solve: Solver, time_is_up: Callable[[], bool]
    ) -> None:
        self._game, self._table, self._unseen = game, table, unseen
        self._solve, self._time_is_up = solve, time_is_up
        random = Random(b"/".join(table.seen().columns))
        # Only `random()` is promised to give the same numbers in every version of Python.
        orders = [sorted(sorted(unseen), key=lambda _: random.random()) for _ in range(SHUFFLES)]
        self._tables = [self._laid(order) for order in orders]
        self._verdicts: dict[Table, str] = {}

    def odds(self, played: Move, other: Sequence[Move]) -> Odds:
        """`other` is followed only until it shows an unseen card, so it cannot profit from knowing that card."""
        steps = self._until_unseen(other)
        pairs = []
        for table in self._tables:
            pair = self._verdict(table, [played]), self._verdict(table, steps)
            if self._time_is_up():
                break
            pairs.append(pair)
        played_wins, other_wins = (sum(pair[side] == "won" for pair in pairs) for side in (0, 1))
        return Odds(cause_of(pairs), len(self._unseen), len(pairs), played_wins, other_wins, len(steps))

    def _laid(self, order: list[Card]) -> Table:
        cards = iter(order)

        def refilled(pile: bytes) -> bytes:
            return bytes(next(cards) if card in self._unseen else card for card in pile)

        return self._table._replace(
            columns=tuple(map(refilled, self._table.columns)), stock=refilled(self._table.stock)
        )

    def _until_unseen(self, moves: Sequence[Move]) -> Sequence[Move]:
        table = self._table
        for count, move in enumerate(moves, 1):
            table, shown, _ = apply(self._game, table, move)
            if not self._unseen.isdisjoint(shown):
                return moves[:count]
        return moves

    def _verdict(self, table: Table, moves: Sequence[Move]) -> str:
        for move in moves:
            table = apply(self._game, table, move)[0]
        if table not in self._verdicts:
            self._verdicts[table] = self._solve(table).verdict
        return self._verdicts[table]


def cause_of(pairs: Sequence[tuple[str, str]]) -> Cause:
    """From the solver's verdicts on each shuffle: after the move that was played, and after the other way."""
    gained = sum(other == "won" != played for played, other in pairs)
    lost = sum(played == "won" != other for played, other in pairs)
    # The sign test: only the shuffles on which the two differ say anything.
    if sum(comb(gained + lost, count) for count in range(lost + 1)) / 2 ** (gained + lost) <= _BY_CHANCE:
        return "choice"
    settled = sum(played != "unknown" for played, _ in pairs)
    return "luck" if gained - lost <= _NO_LEAD and 2 * settled >= SHUFFLES else "unclear"
