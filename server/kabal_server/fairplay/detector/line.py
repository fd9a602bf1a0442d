"""A run as the choices that stood. Undone moves, detours, and the order of automatic moves leave no trace in it."""

import math
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from typing import Final, NamedTuple

from kabal_engine import Game, Move, Table, parse_move
from kabal_engine.card import Card
from kabal_engine.rules import apply
from kabal_engine.solver.estimate import Estimate, weights_for
from kabal_engine.solver.space import Space
from kabal_engine.solver.state import State

TASTE: Final = 60
"""In the model of a good player, a move that looks this much worse by the solver's estimate is e times less likely."""
FOLLOW_UP: Final = 4
"""And one that their last move made possible is this many times as likely, for that is usually why they made it."""
MOST_BITS: Final = 6
"""For one choice. People have reasons that the estimate does not see."""
DEAL_BITS: Final = 0.5
LONGEST: Final = 250
"""Only so many of a line's last steps are searched from. A win needs fewer than a hundred."""


class Played(NamedTuple):
    seq: int
    """0 for the opening."""
    table: Table
    """After the move."""
    move: Move | None = None


class Step(NamedTuple):
    """A move that was not automatic."""

    seq: int
    move: Move | None
    table: Table
    """The first table that settled to `before`."""
    before: State
    after: State


class RememberingSpace(Space):
    """Searches from neighbouring points of one run meet mostly the same states."""

    def __init__(self, game: Game, table: Table) -> None:
        super().__init__(game, table)
        self.expanded: dict[State, list[tuple[State, Card, int]]] = {}

    def children(self, state: State) -> Iterator[tuple[State, Card, int]]:
        if state not in self.expanded:
            self.expanded[state] = list(super().children(state))
        return iter(self.expanded[state])


class Line:
    def __init__(self, game: Game, opening: Table, moves: list[str], *, ended: bool = True) -> None:
        self.game, self.opening = game, opening
        self.space, self.estimate = RememberingSpace(game, opening), Estimate(game, weights_for(game))
        self.estimate.of = cache(self.estimate.of)  # type: ignore[method-assign]
        self.played = _standing(game, opening, list(map(parse_move, moves)), ended=ended)
        self.steps = self._steps_of(self.played)[-LONGEST:]
        self._previous = {step.seq: last for last, step in pairwise(self.steps)}
        self._surprises: dict[int, float] = {}

    def _steps_of(self, played: list[Played]) -> list[Step]:
        """Without any that led back to an earlier state."""
        steps: list[Step] = []
        table, state = played[0].table, self.space.state_of(played[0].table)
        places = {state: 0}
        for seq, after, move in played[1:]:
            if (reached := self.space.state_of(after)) == state:
                continue
            if reached in places:
                while len(steps) > places[reached]:
                    del places[steps.pop().after]
            else:
                steps.append(Step(seq, move, table, state, reached))
                places[reached] = len(steps)
            if reached == self.space.goal:
                break
            table, state = after, reached
        return steps

    def shared_with(self, table: Table, moves: Iterable[Move]) -> list[Step]:
        """The steps that these moves, played from this table, take too."""
        states = [self.space.state_of(table)]
        for move in moves:
            table = apply(self.game, table, move)[0]
            states.append(self.space.state_of(table))
            if states[-1] == self.space.goal:
                break
        return self.shared_among(states)

    def shared_among(self, states: list[State]) -> list[Step]:
        taken = set(pairwise(states))
        return [step for step in self.steps if (step.before, step.after) in taken]

    def options(self, state: State) -> set[State]:
        return {child for child, _, _ in self.space.children(state)} - {state}

    def surprise(self, step: Step) -> float:
        """How unlikely it is that a good player would choose this, in bits. 0 if it was no real choice."""
        if step.seq not in self._surprises:
            options = self.options(step.before)
            real = len(options) > 1 and step.after in options and self.space.goal not in options
            self._surprises[step.seq] = self._surprise(step, options) if real else 0
        return self._surprises[step.seq]

    def _surprise(self, step: Step, options: set[State]) -> float:
        # A state ends with the size of its stock. A deal makes any table look worse, yet everyone must deal.
        if (chosen := step.after)[-1] != step.before[-1]:
            return DEAL_BITS
        costs = {option: self.estimate.of(option) for option in options if option[-1] == chosen[-1]}
        best = min(costs.values())
        appeal = {option: math.exp((best - cost) / TASTE) for option, cost in costs.items()}
        for option in self._follow_ups(step) & appeal.keys():
            appeal[option] *= FOLLOW_UP
        return min(math.log2(sum(appeal.values()) / appeal[chosen]), MOST_BITS) if appeal[chosen] else MOST_BITS

    def _follow_ups(self, step: Step) -> set[State]:
        """The options that the step before this one opened."""
        if not (last := self._previous.get(step.seq)):
            return set()
        old = {(card, target) for _, card, target in self.space.children(last.before)}
        return {child for child, card, target in self.space.children(step.before) if (card, target) not in old}


def _standing(game: Game, opening: Table, moves: list[Move], *, ended: bool) -> list[Played]:
    """Those that stand now, or if the run has ended, when it first had its most cards home: it is ranked by that."""
    played = [Played(0, opening)]
    best = played.copy()
    for seq, move in enumerate(moves, 1):
        if move.kind == "undo":
            played.pop()
        elif move.kind == "restart":
            del played[1:]
        else:
            played.append(Played(seq, apply(game, played[-1].table, move)[0], move))
            if move.kind == "foundation" and played[-1].table.home > best[-1].table.home:
                best = played.copy()
    return best if ended else played
