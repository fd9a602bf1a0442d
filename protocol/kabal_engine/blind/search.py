"""Best-first search through what can be done before another card is shown, for the best places to show one.

A line goes on past a turn-up, with the new card as a blank that cannot move and takes nothing, so that a turn-up is
judged by all that can still be done after it. Only the moves that lead to a turn-up are played.
"""

from heapq import heappop, heappush
from itertools import count
from typing import Final, NamedTuple

from ..game import Game
from ..table import Table
from .column import Columns
from .facts import STAGES
from .features import Features, TurnFacts
from .layout import HOME, Line, Piles, Step, has_blank, key_of, take_step, unseen_cards
from .network import Network
from .ordering import Ordering
from .steps import StepFinder

# With no deal to fall back on, finding nothing loses the game, so the search goes on for longer.
_LAST_CHANCE_FACTOR: Final = 4
_LAST_CHANCE_MINIMUM: Final = 60

_AS_GOOD_AS_WON: Final = 5.5
"""In log-odds. Such tables have the most moves, and the least to gain from trying them."""

_NO_STEP: Final[Step] = (0, HOME, HOME)


class Ending(NamedTuple):
    """A place where a line may stop."""

    value: float
    """The log-odds of winning from here."""
    piles: Piles
    foundations: bytes
    line: Line
    turn: TurnFacts
    """Empty unless the line turns a card up. If it does not, a deal follows."""


def patience(effort: int) -> int:
    return max(effort * _LAST_CHANCE_FACTOR, _LAST_CHANCE_MINIMUM)


class Searcher:
    """Searches from tables that have as much stock as this one, and keeps the columns that it has sized up."""

    def __init__(self, game: Game, table: Table, network: Network) -> None:
        self.network, self.judged = network, 0
        self.stage = min(-(-len(table.stock) // game.columns), STAGES - 1)
        self.reach = min(len(table.stock), game.columns)
        self.finder = StepFinder(game, table.free_cells, self.reach)
        self.ordering = Ordering(game, network.weights, self.stage, self.reach)
        reached = Columns(spared=False, under_short_deal=self.reach < game.columns)
        spared = Columns(spared=True, under_short_deal=False)
        self.columns = [reached if index < self.reach else spared for index in range(game.columns)]

    def endings(self, table: Table, effort: int) -> list[Ending]:
        """The endings found, best first. `effort` is how many tables the network may judge."""
        reach, finder = self.reach, self.finder
        features = Features(unseen_cards(table), self.stage, reach)
        newest_first = count(0, -1)
        # A step waits here with the ending that it starts from, and is taken only when its turn comes.
        frontier = [(0.0, next(newest_first), Ending(0, table.columns, table.foundations, (), ()), _NO_STEP)]
        met: set[object] = set()
        endings: list[Ending] = []
        last_chance = patience(effort)
        while frontier and len(met) < (effort if endings else last_chance):
            _, _, (_, piles, foundations, line, turn), chosen = heappop(frontier)
            step = finder.forced(piles, foundations) if chosen is _NO_STEP else chosen
            while step:
                piles, foundations = take_step(piles, foundations, step)
                line += (step,)
                if not turn and step[1] != HOME and has_blank(piles[step[1]]):
                    turn = features.at_turn(piles)
                step = finder.forced(piles, foundations)
            key = key_of(piles, reach)
            if key in met:
                continue
            met.add(key)
            columns = [known[pile] for known, pile in zip(self.columns, piles, strict=True)]
            value, outlook = self.network.judge(features.of(columns, foundations, turn), self.stage)
            here = Ending(value, piles, foundations, line, turn)
            if turn or table.stock:
                endings.append(here)
                if value > _AS_GOOD_AS_WON:
                    break
            steps, heads = finder.every(piles, foundations), finder.heads(piles)
            for step, promise in zip(
                steps, self.ordering.promises(piles, foundations, heads, chosen, steps), strict=True
            ):
                heappush(frontier, (-outlook - promise, next(newest_first), here, step))
        self.judged += len(met)
        return sorted(endings, key=lambda ending: -ending.value)
