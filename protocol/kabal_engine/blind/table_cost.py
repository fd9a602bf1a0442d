"""How bad a whole table is at the moment of showing new cards: its columns' costs, and how they fit together."""

from typing import Final

from ..card import KING, PACK, Card, card_of
from ..game import Game
from ..table import Table
from .column import Column, card_set
from .weights import Weights

_KINGS: Final = card_set(PACK[-4:])


def unseen_cards(table: Table) -> list[Card]:
    home = (card_of(rank + 1, suit) for suit, top in enumerate(table.foundations) for rank in range(top))
    return sorted(set(PACK).difference(home, *table.columns))


class TableCost:
    def __init__(self, game: Game, table: Table, weights: Weights) -> None:
        self.weights = weights
        self.reach = min(len(table.stock), game.columns)
        unseen = unseen_cards(table)
        self.unseen = card_set(unseen)
        self.unseen_takes = card_set({card for base in unseen for card in game.takes[base]})
        self.chance = 10 / max(len(unseen), 1)
        """Of meeting any one unseen card, in tenths."""

    def at_turn(self, columns: list[Column], moves: int) -> float:
        """The cost of having committed to so many moves before seeing the card that a line turns up first."""
        weights = self.weights
        empty = takes_now = 0
        for column in columns:
            takes_now |= column.takes_now
            empty += not (column.runs or column.hidden)
        return (
            weights["turn"]
            + weights["turn_moves"] * moves
            + weights["turn_empty"] * empty
            + weights["turn_card_fits"] * (self.unseen & takes_now).bit_count() * self.chance
        )

    def at_end(self, columns: list[Column], foundations: bytes) -> float:
        """The cost, beyond the columns' own, of stopping here and dealing whatever stock is left."""
        weights, unseen = self.weights, self.unseen
        blocks = fits = lowness = empty = runs = 0
        for column in columns[: self.reach]:
            blocks += (unseen & column.blocked_by).bit_count()
            fits += (unseen & column.takes_now).bit_count()
            lowness += KING + 1 - column.lowest
            empty += not column.runs
            runs += column.runs + column.hidden
        return (
            self._fit(columns, foundations)
            + (weights["deal_blocks"] * blocks + weights["deal_fits"] * fits) * self.chance
            + weights["deal_on_lowness"] * lowness
            + weights["deal_on_empty"] * empty
            + weights["deal_on_runs"] * runs
        )

    def _fit(self, columns: list[Column], foundations: bytes) -> int:
        weights = self.weights
        clubs, diamonds, hearts, spades = foundations
        # A finished suit's next card falls outside the pack, and so matches nothing.
        wanted = 1 << 4 * clubs | 2 << 4 * diamonds | 4 << 4 * hearts | 8 << 4 * spades
        heads = bases = stuck = takes_later = wanted_depth = tidy = empty = 0
        for column in columns:
            heads |= column.heads
            bases |= column.base
            stuck |= column.stuck
            takes_later |= column.takes_later
            if wanted & column.buried:
                wanted_depth += (wanted & column.buried).bit_count() * (column.runs - 1)
            tidy += column.runs <= 1 and not column.hidden
            empty += not (column.runs or column.hidden)
        # A waiting card has no place in sight to go to. A stranded one has none among the unseen cards either.
        waiting = ~takes_later & ~_KINGS
        stranded = waiting & ~self.unseen_takes
        return (
            weights["head_waiting"] * (heads & waiting).bit_count()
            + weights["head_stranded"] * (heads & stranded).bit_count()
            + weights["base_waiting"] * (bases & waiting).bit_count()
            + weights["base_stranded"] * (bases & stranded).bit_count()
            + weights["stuck_waiting"] * (stuck & waiting).bit_count()
            + weights["stuck_stranded"] * (stuck & stranded).bit_count()
            + weights["unseen_has_place"] * (self.unseen & takes_later).bit_count()
            + weights["unseen_stranded"] * (self.unseen & stranded).bit_count()
            + weights["wanted_depth"] * wanted_depth
            + weights["wanted_head"] * (wanted & heads).bit_count()
            + weights["wanted_unseen"] * (wanted & self.unseen).bit_count()
            + weights["lowest_foundation"] * min(foundations)
            + weights["highest_foundation"] * max(foundations)
            + weights["colour_spread"] * (abs(clubs - spades) + abs(diamonds - hearts))
            + weights["no_tidy_column"] * (not tidy)
            + weights["tidy_squared"] * tidy * tidy
            + weights["any_empty"] * (empty > 0)
        )
