"""What one column is like, whatever lies in the others. A search meets the same column many times."""

from collections.abc import Iterable
from typing import Final, NamedTuple, TypeAlias

from ..card import KING, PACK, UNKNOWN, Card, rank_of
from ..game import Game
from .weights import Weights

CardSet: TypeAlias = int
"""One bit a card."""


def card_set(cards: Iterable[Card]) -> CardSet:
    return sum(1 << card for card in cards)


_HIGHER_IN_SUIT: Final = tuple(card_set(PACK[card + 4 :: 4]) for card in PACK)


class Column(NamedTuple):
    """The face-up cards fall into runs, each card of a run built on the one before. A run's head is its first card."""

    cost: int
    hidden: int
    runs: int
    movable: bytes
    """The last run, or as much of it as may move at once."""
    lowest: int
    """The lowest rank in sight."""
    heads: CardSet
    """The heads that lie on other cards."""
    takes_now: CardSet
    takes_later: CardSet
    """What the end of any run could take, once it is uncovered."""
    blocked_by: CardSet
    """The cards that would lie over a lower card of their own suit here."""
    buried: CardSet
    """The cards under the last run."""
    base: CardSet
    """The deepest card, if it is in sight and no king: moving it empties the column."""
    stuck: CardSet
    """The heads that lie over a lower card of their own suit."""


class Columns(dict[bytes, Column]):
    """Sizes up each column the first time that it is asked for."""

    def __init__(self, game: Game, weights: Weights, free_cells: int) -> None:
        self.weights = weights
        self.longest = free_cells + 1 if game.sequence_limit == "cells" else len(PACK)
        self.takes = [card_set(game.takes[card]) for card in PACK]
        self[b""] = Column(weights["empty"], 0, 0, b"", KING + 1, 0, 0, 0, 0, 0, 0, 0)

    def __missing__(self, cards: bytes) -> Column:
        weights, takes = self.weights, self.takes
        hidden = cards.count(UNKNOWN)
        cost = runs = start = 0
        heads = base = stuck = takes_now = takes_later = takes_ever = blocked_by = buried = passed = 0
        lowest, previous_rank, lowness = KING + 1, 0, 0
        for depth in range(hidden, len(cards)):
            card = cards[depth]
            rank, bit = rank_of(card), 1 << card
            if not takes_now & bit:
                if not depth and rank == KING:
                    cost += weights["king_base"]
                elif not depth:
                    base = bit
                    cost += weights["base_rank"] * rank
                else:
                    heads |= bit
                    cost += weights["head"] + weights["head_rank"] * rank
                    if rank == KING:
                        cost += weights["king_head"] + weights["king_over_hidden"] * hidden
                    elif rank == KING - 1:
                        cost += weights["queen_head"]
                    elif rank <= 2:
                        cost += weights["head_ace_or_two"]
                    cost += weights["rank_over_hidden"] * rank * hidden
                if runs:
                    cost += weights["buried_lowness"] * lowness + weights["buried_lowest"] * (KING - lowest)
                    if rank > previous_rank:
                        cost += weights["step_up"]
                    if rank > lowest:
                        cost += weights["head_over_lower"] + weights["head_over_lower_by"] * (rank - lowest)
                    if takes_ever & bit:
                        cost += weights["head_over_its_base"]
                    if blocked_by & bit:
                        stuck |= bit
                        cost += weights["head_over_own_suit"]
                        if takes_ever & bit:
                            cost += weights["head_over_both"]
                runs, start, buried = runs + 1, depth, passed
                takes_later |= takes_now
            if blocked_by & bit:
                cost += weights["over_own_suit"]
            if rank < lowest:
                lowest = rank
            lowness += KING - rank
            cost += weights["low_card"] * ((KING - rank) ** 2 // 8)
            previous_rank, takes_now = rank, takes[card]
            takes_ever |= takes_now
            blocked_by |= _HIGHER_IN_SUIT[card]
            passed |= bit
        cost += weights["card"] * (len(cards) - hidden) + weights["lowness"] * lowness
        cost += weights["runs_squared"] * runs * runs + weights["exposed_rank"] * previous_rank
        if hidden:
            cost += weights["hides_any"] + (weights["hidden"] + weights["runs_over_hidden"] * runs) * hidden
            if not runs:
                cost += weights["turned_last" if hidden == 1 else "turned_more"]
        elif runs == 1:
            cost += weights["single_run"] + (0 if base else weights["king_run"] * len(cards))
        movable = cards[start:][-self.longest :] if runs else b""
        column = self[cards] = Column(
            cost,
            hidden,
            runs,
            movable,
            lowest,
            heads,
            takes_now,
            takes_now | takes_later,
            blocked_by,
            buried,
            base,
            stuck,
        )
        return column
