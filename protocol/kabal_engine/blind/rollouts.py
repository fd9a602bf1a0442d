"""Settles a doubtful choice late in the game, by showing each rival the same imagined cards and searching on."""

from collections.abc import Iterator
from math import inf
from random import Random
from typing import Final

from ..card import UNKNOWN, Card
from ..game import Game
from ..table import Table
from .endgame import Endgame
from .layout import after_line, has_blank, key_of, unseen_cards
from .network import Network, chance_at
from .search import Ending, Searcher
from .trimming import line_to_play

# In log-odds. Outside these bounds, a better choice seldom changes the result.
_HOPELESS: Final = -3.5
_SAFE: Final = 2.5
_CLOSE: Final = 2

_FEWEST_PACKS: Final = 8
_SEARCH_EFFORT: Final = 40
_ENDGAME_EFFORT: Final = 300
_FIRST_OPINION: Final = 0.25
"""A few packs are a noisy measure, so the network's own chance counts for this much beside them."""


class Rollouts:
    """For a table with at most one deal left."""

    def __init__(self, game: Game, table: Table, network: Network) -> None:
        self.table, self.reach = table, len(table.stock)
        self.after_turn = Searcher(game, table, network)
        self.after_deal = Searcher(game, table._replace(stock=b""), network)
        self.endgame = Endgame(game, table.free_cells)
        self.chances: dict[Table, float] = {}

    def best(self, endings: list[Ending], effort: int) -> Ending:
        """`endings` are best first. No further one is tried once about `effort` tables have been judged."""
        best = endings[0]
        if not _HOPELESS < best.value < _SAFE:
            return best
        rivals = list(self._rivals(endings))
        if len(rivals) == 1:
            return best
        packs, best_merit = self._packs(), -inf
        for ending, played in rivals:
            if self._spent() >= effort:
                break
            # The merit starts as if every pack were won, so a rival can be dropped as soon as it falls behind.
            merit, chances = 1 + _FIRST_OPINION * chance_at(ending.value), {}
            for pack in packs:
                if merit <= best_merit:
                    break
                chances[pack] = self._chance(_showing(played, pack))
                merit -= (1 - chances[pack]) / len(packs)
            if merit > best_merit:
                best, best_merit = ending, merit
                # What beats the best is likely to beat the others too, and drop them soonest.
                packs.sort(key=chances.__getitem__)
        return best

    def _spent(self) -> int:
        """A table of the endgame takes about half as long as one that the network judges."""
        return self.after_turn.judged + self.after_deal.judged + self.endgame.tried // 2

    def _rivals(self, endings: list[Ending]) -> Iterator[tuple[Ending, Table]]:
        """The close endings that are played differently, each with its table just before the new cards show."""
        met = set()
        for ending in endings:
            if ending.value < endings[0].value - _CLOSE:
                return
            piles, foundations = after_line(
                self.table.columns, self.table.foundations, line_to_play(self.table, ending)
            )
            if (key := key_of(piles, self.reach)) not in met:
                met.add(key)
                yield ending, self.table._replace(columns=piles, foundations=foundations)

    def _packs(self) -> list[tuple[Card, ...]]:
        """Orders of the unseen cards, among which each card has each place equally often."""
        unseen, random = unseen_cards(self.table), Random(b"/".join(self.table.columns))
        packs: list[tuple[Card, ...]] = []
        while len(packs) < _FEWEST_PACKS:
            # Only `random()` is promised to give the same numbers in every version of Python.
            cards = sorted(unseen, key=lambda _: random.random())
            packs += [(*cards[cut:], *cards[:cut]) for cut in range(len(cards))]
        return packs

    def _chance(self, table: Table) -> float:
        if table not in self.chances:
            if table.stock or any(table.hidden):
                endings = (self.after_turn if table.stock else self.after_deal).endings(table, _SEARCH_EFFORT)
                self.chances[table] = chance_at(endings[0].value) if endings else 0
            else:
                self.chances[table] = (
                    self.endgame.untangling(table.columns, table.foundations, _ENDGAME_EFFORT) is not None
                )
        return self.chances[table]


def _showing(table: Table, pack: tuple[Card, ...]) -> Table:
    """The table once its blank is the pack's first card or, if it has no blank, once the stock is dealt."""
    if any(map(has_blank, table.columns)):
        columns = tuple(pile[:-1] + bytes(pack[:1]) if has_blank(pile) else pile for pile in table.columns)
        stock = table.stock
    else:
        dealt = bytes(pack[: len(table.stock)])
        columns, stock = tuple(pile + dealt[index : index + 1] for index, pile in enumerate(table.columns)), b""
    return table._replace(columns=columns, hidden=bytes(pile.count(UNKNOWN) for pile in columns), stock=stock)
