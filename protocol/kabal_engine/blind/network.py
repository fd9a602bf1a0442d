"""A small neural network that turns an ending's facts into the log-odds of winning from there.

A row of weights is packed into one long integer, 32 bits a lane, so that a single addition adds the whole row.
"""

from array import array
from collections.abc import Iterable
from operator import mul
from struct import unpack
from typing import Final

from .network_weights import FIRST_LAYER, FIRST_SCALE, LATER_LAYERS, LATER_SCALE

_MIDDLE: Final = 1 << 31
"""Added to every lane before reading it, so that a negative lane borrows nothing from the next."""


def _packed(lanes: Iterable[int]) -> int:
    return sum(lane << 32 * index for index, lane in enumerate(lanes))


def _rows(text: str) -> list[list[int]]:
    return [array("b", bytes.fromhex(line)).tolist() for line in text.split()]


class _Layer:
    def __init__(self, rows: list[list[int]]) -> None:
        self.rows = [_packed(row) for row in rows]
        self.width = len(rows[0])
        self.middles = _packed([_MIDDLE] * self.width)

    def lanes(self, total: int) -> list[int]:
        raw = (total + self.middles).to_bytes(4 * self.width, "little")
        return [lane - _MIDDLE for lane in unpack(f"<{self.width}I", raw)]


_FIRST: Final = _Layer(_rows(FIRST_LAYER))
_LATER: Final = [(_Layer(rows[:-1]), rows[-1]) for rows in map(_rows, LATER_LAYERS)]


def log_odds(facts: list[int], deals_left: int) -> float:
    second, output = _LATER[deals_left]
    first_units = [unit if unit > 0 else 0 for unit in _FIRST.lanes(sum(map(_FIRST.rows.__getitem__, facts)))]
    bias_unit = FIRST_SCALE
    *second_units, direct = second.lanes(sum(map(mul, [*first_units, bias_unit], second.rows)))
    total = sum(unit * weight for unit, weight in zip(second_units, output, strict=True) if unit > 0)
    return (direct + total / LATER_SCALE) / (FIRST_SCALE * LATER_SCALE)
