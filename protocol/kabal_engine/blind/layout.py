"""The moves between two new cards, on a lighter table than the one that the rules use."""

from typing import Final, TypeAlias

from ..card import PACK, UNKNOWN, Card, suit_of
from ..table import Table

Piles: TypeAlias = tuple[bytes, ...]
Step: TypeAlias = tuple[Card, int, int]
"""A card, the column that it leaves and the column that it goes to. Either may be HOME."""
Line: TypeAlias = tuple[Step, ...]

HOME: Final = -1


def unseen_cards(table: Table) -> list[Card]:
    lying = b"".join(table.columns)
    return [card for card in PACK if card >> 2 >= table.foundations[card & 3] and card not in lying]


def has_blank(pile: bytes) -> bool:
    """Whether a card has been turned up here in a line that is only being thought about."""
    return bool(pile) and pile[-1] == UNKNOWN


def key_of(piles: Piles, reach: int) -> object:
    """The order of the columns matters only as far as a short deal reaches some of them and not others."""
    return (frozenset(piles[:reach]), frozenset(piles[reach:])) if 0 < reach < len(piles) else frozenset(piles)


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


def after_line(piles: Piles, foundations: bytes, line: Line) -> tuple[Piles, bytes]:
    for step in line:
        piles, foundations = take_step(piles, foundations, step)
    return piles, foundations
