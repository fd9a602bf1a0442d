"""Agreement with the bundled solver, asked from the points of the run at which a cheat might have asked it."""

from collections import Counter
from collections.abc import Iterator
from typing import Final

from kabal_engine import Move, Position, parse_move, safe_move
from kabal_engine.solver.search import search
from kabal_engine.solver.shortening import shorten
from kabal_engine.solver.space import TO_FOUNDATION
from kabal_engine.solver.steps_to_moves import moves_for

from .agreement import LEAST_CHOICES, Agreement, bits_needed
from .line import Line, Step

POSITIONS: Final = 20_000
EXPANSIONS_PER_STEP: Final = 25
"""One search may expand so many new states for each step that the run had left."""
EXPANSIONS: Final = 6000
"""For all the searches of one run together."""
TRIALS: Final = (8, 10, 12, 14, 17, 21, 27)
"""So many steps before the end, where a search is cheap, the solver is asked whether it would finish this way.
Only if it would is it asked from the earlier points before the result."""


class SolverLines:
    def __init__(self, line: Line) -> None:
        self._line = line
        self._asked: dict[int, list[Step]] = {}

    def agreement(self, certified: str | None, *, thorough: bool) -> Agreement:
        """Unless `thorough`, it stops as soon as it knows whether the agreement is strong."""
        line, count = self._line, len(self._line.steps)
        best = Agreement.of(line, self.shared_from(0)) if certified is None else self._with_certified(certified)
        promising = (len(self.shared_from(count - left)) >= left for left in TRIALS if left <= count)
        if thorough or (not best.strong and any(promising)):
            for start in self._starts(thorough=thorough):
                best = max(best, Agreement.of(line, self.shared_from(start)), key=lambda it: it.margin)
                if best.strong and not thorough:
                    break
        return best

    def shared_from(self, start: int) -> list[Step]:
        """The steps that the solver takes too, when it is asked just before this one."""
        if start not in self._asked:
            self._asked[start] = self._ask(self._line.steps[start:])
        return self._asked[start]

    def _with_certified(self, certified: str) -> Agreement:
        line, moves = self._line, list(map(parse_move, certified.split()))
        best = Agreement.of(line, line.shared_with(line.opening, moves))
        if best.strong or len(best.choices) < LEAST_CHOICES:
            return best
        typed = _with_autoplay(Position(line.game, line.opening, line.opening), moves)
        return max(best, Agreement.of(line, line.shared_with(line.opening, typed)), key=lambda it: it.margin)

    def _starts(self, *, thorough: bool) -> list[int]:
        """The latest first, because those searches are the shortest."""
        starts, bits = [], 0.0
        for start, step in reversed(list(enumerate(self._line.steps))):
            bits += self._line.surprise(step)
            if thorough or bits >= bits_needed(start):
                starts.append(start)
        return starts

    def _ask(self, rest: list[Step]) -> list[Step]:
        line, space = self._line, self._line.space
        if not rest:
            return []
        space.start, table = rest[0].before, rest[0].table
        most = min(len(space.expanded) + EXPANSIONS_PER_STEP * len(rest), EXPANSIONS)
        found = search(space, line.estimate, POSITIONS, lambda: len(space.expanded) > most)
        if isinstance(found, str):
            return []
        # Shortening costs more than the search. It only takes moves out, so it seldom makes the lines meet.
        moved = Counter(step.move.card for step in rest if step.move and step.move.kind != "foundation")
        missing = moved - Counter(card for card, target in found if target != TO_FOUNDATION)
        if len(found) > len(rest) and missing.total() <= 1:
            return line.shared_with(table, shorten(line.game, table, moves_for(space, table, found), lambda: False))
        states = [space.start]
        for taken in found:
            states.append(next(child for child, *step in space.children(states[-1]) if tuple(step) == taken))
        return line.shared_among(states)


def _with_autoplay(position: Position, moves: list[Move]) -> Iterator[Move]:
    """As far as they can be typed into a client, which sends some cards home sooner than the solver does."""
    for move in moves:
        if position.allows(move):
            playing: Move | None = move
            while playing:
                yield playing
                position = position.after(playing)
                playing = safe_move(position)
