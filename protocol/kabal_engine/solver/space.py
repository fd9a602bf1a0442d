"""Every state that one move leads to. A proof of `unwinnable` rests on this leaving none out.

Safe cards go home at once and stay there (see `safety`). Beyond that, the only moves skipped are those
that lead to a state which packs the same as this one, or as another that is listed.
"""

from collections.abc import Iterator
from typing import Final, TypeAlias

from ..card import KING, NO_CARD, PACK, SUITS, Card, rank_of
from ..game import Game
from ..table import Table
from .safety import SafeCards
from .state import ALONE, GAP, State, pack, parts_of, uncovered

# A target is the card to build on, or one of these.
TO_FOUNDATION: Final = 100
TO_CELL: Final = 101
FROM_STOCK: Final = 102
TO_EMPTY: Final = 110
"""Plus the column's index."""

Step: TypeAlias = tuple[Card, int]
"""A card and its target."""

_NEXT_RANK: Final = len(SUITS)


class Space:
    def __init__(self, game: Game, table: Table) -> None:
        self.game = game
        self.safe = SafeCards(game)
        self._stock = table.stock
        self._bases: list[list[Card]] = [[] for _ in PACK]
        for base in PACK:
            for card in game.takes[base]:
                self._bases[card].append(base)
        self._fills_empty = [game.empty_column == "any" or rank_of(card) == KING for card in PACK]
        self.start = self.state_of(table)
        self.goal = pack([b""] * game.columns, b"", bytes(len(PACK) + suit for suit in range(len(SUITS))), 0)

    def state_of(self, table: Table) -> State:
        """For the first table, or any that play has led to."""
        return self._settled(*parts_of(table), len(table.stock))

    def children(self, state: State) -> Iterator[tuple[State, Card, int]]:
        """Each next state, with the card and the target that lead to it."""
        *columns, cells, tail = state.split(GAP)
        wanted, stock = tail[:-1], tail[-1]
        game, takes, bases, safe = self.game, self.game.takes, self._bases, self.safe[wanted]
        free_cells = game.cells - len(cells)
        longest = free_cells + 1 if game.sequence_limit == "cells" else len(PACK)
        tops = {column[-1]: index for index, column in enumerate(columns) if column}
        empty = _distinct_empty_columns(columns, stock) if len(tops) < len(columns) else []

        def places(card: Card) -> list[tuple[int, int]]:
            found = []
            for base in bases[card]:
                if base in tops:
                    found.append((tops[base], base))
            if empty and self._fills_empty[card]:
                found += empty
            return found

        for card, source in tops.items():
            column = columns[source]
            if card in wanted:
                after = columns.copy()
                after[source] = uncovered(column, 1)
                yield self._settled(after, cells, _played(wanted, card), stock), card, TO_FOUNDATION
            if free_cells:
                after = columns.copy()
                rest = after[source] = uncovered(column, 1)
                finish = self._settled if rest and rest[-1] in safe else pack
                yield finish(after, bytes(sorted(cells + ALONE[card])), wanted, stock), card, TO_CELL
            count, lead = 1, card
            while True:
                for index, target in places(lead):
                    after = columns.copy()
                    after[index] += column[-count:]
                    rest = after[source] = uncovered(column, count)
                    finish = self._settled if rest and rest[-1] in safe else pack
                    yield finish(after, cells, wanted, stock), lead, target
                if count == longest or count == len(column) or lead not in takes[column[-count - 1]]:
                    break
                count += 1
                lead = column[-count]

        for card in cells:
            if card in wanted:
                others = cells.replace(ALONE[card], b"")
                yield self._settled(columns.copy(), others, _played(wanted, card), stock), card, TO_FOUNDATION
            for index, target in places(card):
                after = columns.copy()
                after[index] += ALONE[card]
                yield pack(after, cells.replace(ALONE[card], b""), wanted, stock), card, target

        # Built by suit, every card on a foundation is safe.
        for card in wanted if game.building != "suit" else b"":
            top = card - _NEXT_RANK
            if top < 0 or not ((spots := places(top)) or free_cells):
                continue
            lowered = wanted.replace(ALONE[card], ALONE[top])
            if top in self.safe[lowered]:
                continue
            for index, target in spots:
                after = columns.copy()
                after[index] += ALONE[top]
                yield pack(after, cells, lowered, stock), top, target
            if free_cells:
                yield pack(columns, bytes(sorted(cells + ALONE[top])), lowered, stock), top, TO_CELL

        if stock:
            dealt = self._stock[-stock:][: len(columns)]
            after = [column + dealt[index : index + 1] for index, column in enumerate(columns)]
            yield self._settled(after, cells, wanted, stock - len(dealt)), NO_CARD, FROM_STOCK

    def _settled(self, columns: list[bytes], cells: bytes, wanted: bytes, stock: int) -> State:
        """The state once every safe card has gone home. Changes `columns`."""
        safe, before = self.safe[wanted], b""
        while safe and wanted != before:
            before = wanted
            for index, column in enumerate(columns):
                if column and column[-1] in safe:
                    columns[index], wanted = uncovered(column, 1), _played(wanted, column[-1])
            for card in cells:
                if card in safe:
                    cells, wanted = cells.replace(ALONE[card], b""), _played(wanted, card)
            safe = self.safe[wanted]
        return pack(columns, cells, wanted, stock)


def _played(wanted: bytes, card: Card) -> bytes:
    return wanted.replace(ALONE[card], ALONE[card + _NEXT_RANK])


def _distinct_empty_columns(columns: list[bytes], stock: int) -> list[tuple[int, int]]:
    """Each with its target. Of those that the stock will not reach, the first stands for all."""
    return [(index, TO_EMPTY + index) for index, column in enumerate(columns[: stock + 1]) if not column]
