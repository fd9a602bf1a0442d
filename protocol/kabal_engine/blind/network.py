"""A small neural network that turns a table's facts into the log-odds of winning from there.

A row of weights is packed into one long integer, a lane for each unit, so that a single addition adds the whole row.
"""

from functools import cache
from math import tanh
from struct import Struct

from .facts import FIRST_UNITS, SECOND_UNITS
from .weights import SCALE, Weights, shipped_weights


class _Lanes:
    """Converts between signed numbers and the integer in which each has a lane."""

    def __init__(self, count: int, code: str) -> None:
        self.format = Struct(f"<{count}{code}")
        bits = 8 * self.format.size // count
        # Added before reading, so that a negative lane borrows nothing from the next.
        self.signs = sum(1 << bits * lane + bits - 1 for lane in range(count))
        self.mask = (1 << bits * count) - 1

    def packed(self, raw: bytes) -> int:
        return (int.from_bytes(raw, "little") ^ self.signs) - self.signs

    def unpacked(self, total: int) -> tuple[int, ...]:
        return self.format.unpack(
            (((total + self.signs) ^ self.signs) & self.mask).to_bytes(self.format.size, "little")
        )


class Network:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self._first_lanes, self._second_lanes = _Lanes(FIRST_UNITS, "h"), _Lanes(SECOND_UNITS + 1, "i")
        self._first = [self._first_lanes.packed(row) for row in weights.first]
        # The units' promise rides along as one more lane of the second layer.
        self._second = [
            [
                self._second_lanes.packed(self._second_lanes.format.pack(*row, promise))
                for row, promise in zip(rows, [*promises, 0], strict=True)
            ]
            for rows, promises in zip(weights.second, weights.unit_promise, strict=True)
        ]

    def judge(self, facts: list[int], stage: int) -> tuple[float, float]:
        """The log-odds of winning if the line stops here, and the promise of going on."""
        first = self._first_lanes.unpacked(sum(map(self._first.__getitem__, facts)))
        rows = self._second[stage]
        total = sum([unit * row for unit, row in zip(first, rows, strict=False) if unit > 0], SCALE * rows[-1])
        *second, direct, promise = self._second_lanes.unpacked(total)
        output = self.weights.output[stage]
        rectified = sum([unit * weight for unit, weight in zip(second, output, strict=False) if unit > 0])
        value = (direct + rectified / SCALE) / SCALE**2
        return value, value + promise / SCALE**2


@cache
def shipped_network() -> Network:
    return Network(shipped_weights())


def chance_at(log_odds: float) -> float:
    return (1 + tanh(log_odds / 2)) / 2
