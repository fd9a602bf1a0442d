"""How bad a whole table is at the moment of showing new cards: its columns' costs, and how they fit together."""

from ..card import KING, PACK, card_of
from ..game import Game
from ..table import Table
from .column import Column, card_set
from .weights import Weights

_KINGS = card_set(PACK[-4:])


class Outlook:
    def __init__(self, game: Game, table: Table, weights: Weights) -> None:
        self.weights = weights
        self.reach = min(len(table.stock), game.columns)
        home = {card_of(rank + 1, suit) for suit, top in enumerate(table.foundations) for rank in range(top)}
        unseen = set(PACK).difference(home, *table.columns)
        self.unseen = card_set(unseen)
        self.unseen_takes = card_set({card for base in unseen for card in game.takes[base]})
        self.chance = 10 / max(len(unseen), 1)
        """Of meeting any one unseen card, in tenths."""

    def at_turn(self, columns: list[Column], foundations: bytes, moves: int) -> float:
        """The cost, beyond the columns' own, of turning a card up after so many moves."""
        weights = self.weights
        empty = takes_now = movable = 0
        for column in columns:
            takes_now |= column.takes_now
            movable |= column.heads & ~column.buried
            empty += not (column.runs or column.hidden)
        return (
            self._fit(columns, foundations)
            + weights["turn"]
            + weights["turn_moves"] * moves
            + weights["turn_empty"] * empty
            + weights["turn_any_empty"] * (empty > 0)
            + weights["turn_home"] * sum(foundations)
            + weights["turn_moves_left"] * (movable & takes_now).bit_count()
            + weights["turn_card_fits"] * (self.unseen & takes_now).bit_count() * self.chance
        )

    def at_deal(self, columns: list[Column], foundations: bytes) -> float:
        """The cost, beyond the columns' own, of dealing."""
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
        heads = takes_later = wanted_depth = tidy = 0
        for column in columns:
            heads |= column.heads
            takes_later |= column.takes_later
            if wanted & column.buried:
                wanted_depth += (wanted & column.buried).bit_count() * (column.runs - 1)
            tidy += column.runs <= 1 and not column.hidden
        waiting = heads & ~takes_later & ~_KINGS
        return (
            weights["head_waiting"] * waiting.bit_count()
            + weights["head_stranded"] * (waiting & ~self.unseen_takes).bit_count()
            + weights["unseen_has_base"] * (self.unseen & takes_later).bit_count()
            + weights["wanted_depth"] * wanted_depth
            + weights["wanted_unseen"] * (wanted & self.unseen).bit_count()
            + weights["foundation_spread"] * (max(foundations) - min(foundations))
            + weights["colour_spread"] * (abs(clubs - spades) + abs(diamonds - hearts))
            + weights["no_tidy_column"] * (not tidy)
        )
