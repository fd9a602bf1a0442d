"""The moves between two new cards, on a lighter table than the one that the rules use."""

from collections.abc import Iterator
from typing import Final, TypeAlias

from ..autoplay import is_safe
from ..card import KING, UNKNOWN, Card, card_of, rank_of, suit_of
from ..game import Game
from .column import Column

Piles: TypeAlias = tuple[bytes, ...]
Step: TypeAlias = tuple[Card, int, int]
"""A card, the column that it leaves and the column that it goes to. Either may be HOME."""

HOME: Final = -1


def is_spent(game: Game, foundations: bytes, card: Card) -> bool:
    """Whether the columns have no more use for a card, not even to hold one taken back from a foundation."""
    return rank_of(card) <= 2 or (
        is_safe(game, foundations, card) and all(is_safe(game, foundations, lower) for lower in game.takes[card])
    )


def ready_steps(piles: Piles, foundations: bytes) -> list[Step]:
    return [
        (card, source, HOME)
        for source, pile in enumerate(piles)
        if pile and (card := pile[-1]) != UNKNOWN and foundations[suit_of(card)] == rank_of(card) - 1
    ]


def column_steps(game: Game, piles: Piles, columns: list[Column], foundations: bytes, reach: int) -> Iterator[Step]:
    """Moves to a column. The next deal reaches the first `reach` columns; on each side, empty ones are all alike."""
    bases: dict[Card, list[int]] = {}
    empty: dict[bool, int] = {}
    for target, pile in enumerate(piles):
        if pile:
            for card in game.takes[pile[-1]]:
                bases.setdefault(card, []).append(target)
        else:
            empty.setdefault(target < reach, target)
    sources = [(source, column.movable) for source, column in enumerate(columns)]
    for suit, rank in enumerate(foundations):
        if rank:
            card = card_of(rank, suit)
            if (empty or card in bases) and not is_spent(game, foundations, card):
                sources.append((HOME, bytes((card,))))
    for source, cards in sources:
        for card in cards:
            if card in bases:
                for target in bases[card]:
                    yield card, source, target
            if empty and (game.empty_column == "any" or rank_of(card) == KING):
                whole = source != HOME and piles[source][0] == card
                for reached, target in empty.items():
                    if not whole or reached != (source < reach):
                        yield card, source, target


def take_step(piles: Piles, foundations: bytes, step: Step) -> tuple[Piles, bytes]:
    card, source, target = step
    changed = list(piles)
    if source == HOME:
        changed[target] += bytes((card,))
    else:
        depth = piles[source].index(card)
        changed[source] = piles[source][:depth]
        if target != HOME:
            changed[target] += piles[source][depth:]
            return tuple(changed), foundations
    ranks = bytearray(foundations)
    ranks[suit_of(card)] += 1 if target == HOME else -1
    return tuple(changed), bytes(ranks)
