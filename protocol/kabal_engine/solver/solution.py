"""From a table to a verdict: search, turn the steps into moves, shorten the line."""

from dataclasses import dataclass
from typing import Final, Literal

from ..game import Game
from ..move import Move
from ..table import Table
from .budget import Budget
from .estimate import Estimate, weights_for
from .search import search
from .shortening import shorten
from .space import Space
from .steps_to_moves import moves_for

# The rest of the time goes on freeing the positions, and on shortening.
_SEARCH_SHARE: Final = 0.96


@dataclass(frozen=True)
class Solution:
    verdict: Literal["won", "unwinnable", "unknown"]
    """`unwinnable` is proved; `unknown` means that the budget ran out."""
    moves: tuple[Move, ...] = ()


def solve(game: Game, table: Table, budget: Budget) -> Solution:
    """The table must show every card, the face-down ones and the stock too."""
    search_is_over, time_is_up = budget.timer(_SEARCH_SHARE), budget.timer()
    space = Space(game, table)
    found = search(space, Estimate(game, weights_for(game)), budget.positions, search_is_over)
    if isinstance(found, str):
        return Solution(found)
    return Solution("won", shorten(game, table, moves_for(space, table, found), time_is_up))
