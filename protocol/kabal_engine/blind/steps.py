"""Which steps a search may take."""

from typing import NamedTuple

from ..autoplay import is_safe
from ..card import KING, PACK, Card, card_of, rank_of
from ..game import Game
from .layout import HOME, Piles, Step, has_blank


def _is_spent(game: Game, foundations: bytes, card: Card) -> bool:
    """Whether the columns have no more use for a card, not even to hold one taken back from a foundation."""
    return rank_of(card) <= 2 or (
        is_safe(game, foundations, card) and all(is_safe(game, foundations, lower) for lower in game.takes[card])
    )


class _Foundations(NamedTuple):
    wanted: list[Card]
    forced: list[Card]
    """The wanted cards that are spent."""
    worth_taking_back: list[tuple[int, bytes]]
    """Each as a source and its cards."""


class _KnownFoundations(dict[bytes, _Foundations]):
    def __init__(self, game: Game) -> None:
        self.game = game

    def __missing__(self, ranks: bytes) -> _Foundations:
        wanted = [card_of(rank + 1, suit) for suit, rank in enumerate(ranks) if rank < KING]
        tops = [card_of(rank, suit) for suit, rank in enumerate(ranks) if rank]
        known = self[ranks] = _Foundations(
            wanted,
            [card for card in wanted if _is_spent(self.game, ranks, card)],
            [(HOME, bytes((card,))) for card in tops if not _is_spent(self.game, ranks, card)],
        )
        return known


class _Movable(dict[bytes, bytes]):
    """Each column's last run, or as much of it as may move at once."""

    def __init__(self, game: Game, free_cells: int) -> None:
        self.takes = game.takes
        self.longest = free_cells + 1 if game.sequence_limit == "cells" else len(PACK)

    def __missing__(self, pile: bytes) -> bytes:
        start = len(pile) - 1
        while start > 0 and pile[start] in self.takes[pile[start - 1]]:
            start -= 1
        cards = self[pile] = b"" if has_blank(pile) else pile[start:][-self.longest :]
        return cards


class StepFinder:
    def __init__(self, game: Game, free_cells: int, reach: int) -> None:
        """The next deal reaches the first `reach` columns. On each side of that line, empty ones are all alike."""
        self._takes, self._reach = game.takes, reach
        self._fills_empty = [game.fills_empty(card) for card in PACK]
        self._foundations, self._movable = _KnownFoundations(game), _Movable(game, free_cells)

    def forced(self, piles: Piles, foundations: bytes) -> Step | None:
        """A step to a foundation that cannot be a mistake, so that no search need try anything else."""
        if forced := self._foundations[foundations].forced:
            for source, pile in enumerate(piles):
                if pile and pile[-1] in forced:
                    return pile[-1], source, HOME
        return None

    def heads(self, piles: Piles) -> bytes:
        """The first card of each run that could move."""
        return b"".join([self._movable[pile][:1] for pile in piles])

    def every(self, piles: Piles, foundations: bytes) -> list[Step]:
        """Those to the foundations come first."""
        wanted, _, taken_back = self._foundations[foundations]
        steps, sources = [], []
        bases: dict[Card, list[int]] = {}
        empty: dict[bool, int] = {}
        for index, pile in enumerate(piles):
            if not pile:
                empty.setdefault(index < self._reach, index)
                continue
            sources.append((index, self._movable[pile]))
            if pile[-1] in wanted:
                steps.append((pile[-1], index, HOME))
            for card in self._takes[pile[-1]]:
                bases.setdefault(card, []).append(index)
        for source, cards in sources + taken_back:
            for card in cards:
                for target in bases.get(card, ()):
                    steps.append((card, source, target))
                if empty and self._fills_empty[card]:
                    whole = source != HOME and piles[source][0] == card
                    for reached, target in empty.items():
                        if not whole or reached != (source < self._reach):
                            steps.append((card, source, target))
        return steps
