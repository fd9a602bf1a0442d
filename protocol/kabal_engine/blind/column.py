"""What one column is like, whatever lies in the others. A search meets the same column many times."""

from collections.abc import Iterable
from typing import Final, NamedTuple, TypeAlias

from ..card import KING, PACK, UNKNOWN, Card, is_red, rank_of
from . import facts
from .facts import ON_HIDDEN, ON_HOLDER, ON_MISFIT, ON_NOTHING

CardSet: TypeAlias = int
"""One bit a card."""


def card_set(cards: Iterable[Card]) -> CardSet:
    return sum([1 << card for card in cards])


# Stand-ins for cards, whose places never change: see `STAND_IN_PLACES`.
CARD_BENEATH, CARD_ABOVE, BELOW_ACE, ABOVE_KING = range(len(PACK), len(PACK) + 4)
NOWHERE: Final = facts.ABOVE + 1
STAND_IN_PLACES: Final = bytes((facts.BENEATH, facts.ABOVE, facts.AT_HOME, NOWHERE))

HOLDERS: Final = tuple(
    tuple(other for other in PACK if rank_of(other) == rank_of(card) + 1 and is_red(other) != is_red(card))
    or (ABOVE_KING, ABOVE_KING)
    for card in PACK
)
"""The two cards that each card can be built on."""
SUIT_BELOW: Final = (*[BELOW_ACE] * 4, *PACK[:-4])

_HOLDER_SETS: Final = tuple(card_set(holder for holder in pair if holder in PACK) for pair in HOLDERS)
_LOWER_IN_SUIT: Final = tuple(card_set(range(card % 4, card, 4)) for card in PACK)
_HIGHER_IN_SUIT: Final = tuple(card_set(PACK[card + 4 :: 4]) for card in PACK)


class Run(NamedTuple):
    """Face-up cards, each built on the one before. The first is the head."""

    head: Card
    end: Card
    members: CardSet
    needs_home: CardSet
    """What must go to the foundations before the run can."""
    holders: CardSet
    first_holder: Card
    second_holder: Card
    """A holder in the same column is given as its stand-in."""
    footing: int
    blocks: bool
    """Whether the head lies over a lower card of its own suit."""
    covers: int
    """How many runs lie on this one, counting up to two."""


class Column(NamedTuple):
    hidden: int
    runs: list[Run]
    cards: CardSet
    heads: CardSet
    blocked_by: CardSet
    """The cards that would lie over a lower card of their own suit here."""
    places: int
    """A byte for each card of the pack, which says where it is if it is here."""
    own_facts: list[int]
    ways_home: list[tuple[Card, int, Card]]
    """For each card: the card, its first WAY_HOME fact, and the card below it in suit or that card's stand-in."""


def column_facts(pile: bytes, spared: bool) -> list[int]:
    """The facts that depend on this column alone."""
    hidden = pile.count(UNKNOWN)
    if hidden == len(pile):
        return [facts.SHAPE + min(hidden, 2) * 12 + spared]
    footings = _footings(pile, hidden)
    runs = covers = len(footings) - footings.count(ON_HOLDER)
    first_row = facts.SPARED_CARD if spared else facts.CARD
    found, lowest, previous, beneath = [], KING, 0, 0
    for card, footing in zip(pile[hidden:], footings, strict=True):
        rank, is_head = card >> 2, footing != ON_HOLDER
        covers -= is_head
        found.append(first_row + (rank * 4 + footing) * 3 + (covers if covers < 2 else 2))
        if footing == ON_MISFIT:
            found += (facts.OVER_LOWEST + 12 + rank - lowest, facts.OVER_PREVIOUS + 12 + rank - previous)
        if beneath & _LOWER_IN_SUIT[card]:
            found.append(facts.OVER_OWN_SUIT + rank * 2 + is_head)
        if rank < lowest:
            lowest = rank
        previous, beneath = rank, beneath | 1 << card
    found += (
        facts.SHAPE + (min(hidden, 2) * 6 + min(runs, 5)) * 2 + spared,
        facts.LOWEST + (lowest * 2 + spared) * 2 + (hidden > 0),
        facts.LAST + previous * 2 + spared,
    )
    return found


def _footings(pile: bytes, hidden: int) -> list[int]:
    """What each face-up card lies on."""
    later = [ON_HOLDER if pile[at - 1] in HOLDERS[pile[at]] else ON_MISFIT for at in range(hidden + 1, len(pile))]
    return [ON_HIDDEN if hidden else ON_NOTHING, *later]


class Columns(dict[bytes, Column]):
    """Sizes up each column the first time that it is asked for."""

    def __init__(self, *, spared: bool, under_short_deal: bool) -> None:
        self.spared, self.under_short_deal = spared, under_short_deal

    def __missing__(self, pile: bytes) -> Column:
        hidden = pile.count(UNKNOWN)
        footings = _footings(pile, hidden) if hidden < len(pile) else []
        starts = [depth for depth, footing in enumerate(footings, hidden) if footing != ON_HOLDER]
        nearby = dict.fromkeys(pile, CARD_ABOVE)
        runs, ways_home = [], []
        cards = heads = blocked_by = places = 0
        for number, (start, stop) in enumerate(zip(starts, [*starts[1:], len(pile)], strict=False), 1):
            head, end, covers = pile[start], pile[stop - 1], len(starts) - number
            first, second = HOLDERS[head]
            holders = _HOLDER_SETS[head], nearby.get(first, first), nearby.get(second, second)
            lying = footings[start - hidden], bool(blocked_by >> head & 1), min(covers, 2)
            buried = self.under_short_deal or covers > 0
            members = lower = 0
            for card in pile[start:stop]:
                burial = 2 + min(covers, 3) if covers else 1 if card == end else 2
                below = SUIT_BELOW[card]
                ways_home.append((card, facts.WAY_HOME + (burial * 2 + self.spared) * 8, nearby.get(below, below)))
                nearby[card] = CARD_BENEATH
                places |= (facts.EXPOSED if card == end else facts.BUILT_ON) + buried << 8 * card
                members |= 1 << card
                lower |= _LOWER_IN_SUIT[card]
                blocked_by |= _HIGHER_IN_SUIT[card]
            runs.append(Run(head, end, members, lower & ~members, *holders, *lying))
            cards |= members
            heads |= 1 << head
        own_facts = column_facts(pile, self.spared)
        column = self[pile] = Column(hidden, runs, cards, heads, blocked_by, places, own_facts, ways_home)
        return column
