"""How much a run has in common with a program's line, and whether that can be chance.

Good players often finish a game just as the solver would, and in a tight spot they find the same way out. So the more
of a run is the player's own, the less likely the rest must be before it counts as strong. The numbers were chosen on
the tuning deals of `tests.bench.fair_play`.
"""

import math
from typing import Final, NamedTuple

from .case import Finding
from .line import Line, Step

LEAST_CHOICES: Final = 8
LEAST_BITS: Final = 8
FREE_OPENING: Final = 4
BITS_PER_OPENING_STEP: Final = 2.5
"""For each further step that the player took before following the program."""
MOST_OPENING_BITS: Final = 35
BITS_PER_STRAY: Final = 5
"""For each step that they did not take with the program after that."""
WEAK_MARGIN: Final = -10
HUGE_BITS: Final = 40


def bits_needed(opening: int, strays: int = 0) -> float:
    for_opening = min(max(0, opening - FREE_OPENING) * BITS_PER_OPENING_STEP, MOST_OPENING_BITS)
    return LEAST_BITS + for_opening + strays * BITS_PER_STRAY


class Agreement(NamedTuple):
    choices: list[Step]
    """The real choices that agree."""
    bits: float
    """The chance that a good player makes them all is 1 in 2 to this power."""
    margin: float
    """By how many bits that is more than enough."""

    @classmethod
    def of(cls, line: Line, shared: list[Step], caution: float = 0) -> "Agreement":
        choices = [step for step in shared if line.surprise(step)]
        bits = sum(map(line.surprise, choices))
        if len(choices) < LEAST_CHOICES:
            return cls(choices, bits, bits - 1000)
        opening = line.steps.index(shared[0])
        return cls(choices, bits, bits - caution - bits_needed(opening, len(line.steps) - opening - len(shared)))

    @property
    def strong(self) -> bool:
        return self.margin >= 0

    def finding(self, line: Line, kind: str) -> Finding:
        choices = sum(line.surprise(step) > 0 for step in line.steps)
        if not self.choices:
            return Finding(f"{kind}.none", {"choices": choices})
        found = Finding(
            f"{kind}.agrees" if self.bits < HUGE_BITS else f"{kind}.beyond_chance",
            {"agreed": len(self.choices), "choices": choices, "odds": _rounded(2 ** min(self.bits, HUGE_BITS))},
            moves=(self.choices[0].seq, self.choices[-1].seq),
        )
        if self.strong:
            return found._replace(strength="strong")
        if self.margin >= WEAK_MARGIN or self.bits >= HUGE_BITS:
            return found._replace(strength="weak", weight=min(45, round(self.bits)))
        return found


def _rounded(odds: float) -> int:
    """To one figure, for the model is no better than that."""
    return int(round(odds, -int(math.log10(odds))))
