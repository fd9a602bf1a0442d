"""A hopeful guess at how soon each column clears, which shows up columns that wait on each other."""

from typing import Final, NamedTuple

from ..card import PACK, UNKNOWN, Card, is_red, rank_of
from .column import CardSet, card_set
from .layout import Piles

NEVER: Final = 7

HOLDERS: Final = tuple(
    tuple(other for other in PACK if rank_of(other) == rank_of(card) + 1 and is_red(other) != is_red(card))
    for card in PACK
)
"""The cards that each card can be built on."""

_HOLDER_SETS: Final = tuple(map(card_set, HOLDERS))
_LOWER_IN_SUIT: Final = tuple(card_set(range(card % 4, card, 4)) for card in PACK)


class Run(NamedTuple):
    cards: bytes
    members: CardSet
    needs_home: CardSet
    """What must go to the foundations before the run can."""


def runs_of(pile: bytes) -> list[Run]:
    groups: list[list[Card]] = []
    for card in pile[pile.count(UNKNOWN) :]:
        if groups and groups[-1][-1] in HOLDERS[card]:
            groups[-1].append(card)
        else:
            groups.append([card])
    runs = []
    for cards in groups:
        members, lower = card_set(cards), 0
        for card in cards:
            lower |= _LOWER_IN_SUIT[card]
        runs.append(Run(bytes(cards), members, lower & ~members))
    return runs


def rounds_to_clear(piles: Piles, runs: list[list[Run]], unseen: CardSet) -> list[int]:
    """Each round lifts every last run that has somewhere to go, as if all unseen cards were at hand."""
    left = [column[:] for column in runs]
    rounds = [NEVER if column else 0 for column in runs]
    lying = sum(run.members for column in runs for run in column)
    uncovered = unseen | card_set(column[-1].cards[-1] for column in runs if column)
    has_room = not all(piles)
    for number in range(1, NEVER):
        lifted = [
            index for index, column in enumerate(left) if column and _can_leave(column[-1], lying, uncovered, has_room)
        ]
        if not lifted:
            break
        for index in lifted:
            lying &= ~left[index].pop().members
            if left[index]:
                uncovered |= 1 << left[index][-1].cards[-1]
            else:
                rounds[index] = number
                has_room = has_room or piles[index][0] != UNKNOWN
    return rounds


def _can_leave(run: Run, lying: CardSet, uncovered: CardSet, has_room: bool) -> bool:
    holders = _HOLDER_SETS[run.cards[0]]
    return not run.needs_home & lying or (bool(holders & uncovered) if holders else has_room)
