"""Grades a deal by how far hasty play gets in it.

The hasty player looks one move ahead with the solver's estimate, misjudges a little, and never takes a move back. Its
mistakes come from a fixed sequence of numbers, so a deal gets the same grade on every machine.
"""

import random
from collections.abc import Callable
from functools import cache
from typing import Final

from .card import SUITS, rank_of
from .deal import Deal
from .game import Game
from .grade import Grade
from .solver.estimate import Estimate, weights_for
from .solver.space import Space
from .solver.state import State
from .table import Table

TRIES: Final = 12
MOST_STEPS: Final = 100
"""In one try. Cards that go home safely take no step."""
MISJUDGEMENT: Final = 130
"""The most that is added to a move's estimate. It is about what three cards out of sequence cost."""
EASY_FROM: Final = 26
HARD_BELOW: Final = 10


def grade_of(game: Game, deal: Deal) -> Grade:
    home = hasty_cards_home(game, deal)
    return "easy" if home >= EASY_FROM else "hard" if home < HARD_BELOW else "medium"


def hasty_cards_home(game: Game, deal: Deal) -> float:
    """How many cards are on the foundations at the end of a try, on average: from 0 to 52."""
    space, estimate = Space(game, Table.dealt(game, deal)), Estimate(game, weights_for(game))
    chance = random.Random(0)

    @cache
    def choices(state: State) -> list[tuple[int, State]]:
        return [(estimate.of(child), child) for child, _, _ in space.children(state)]

    return sum(_cards_home(_try_once(space, choices, chance)) for _ in range(TRIES)) / TRIES


def _cards_home(state: State) -> int:
    wanted = state[-1 - len(SUITS) : -1]
    return sum(rank_of(card) - 1 for card in wanted)


def _try_once(space: Space, choices: Callable[[State], list[tuple[int, State]]], chance: random.Random) -> State:
    state, visited = space.start, {space.start}
    for _ in range(MOST_STEPS):
        judged = [(cost + MISJUDGEMENT * chance.random(), it) for cost, it in choices(state) if it not in visited]
        if not judged:
            break
        _, state = min(judged)
        visited.add(state)
    return state
