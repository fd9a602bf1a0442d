"""Every fitted number that the player uses. `python -m scripts.trainer` makes the file that holds them."""

import pkgutil
import struct
from collections.abc import Sequence
from functools import cache
from itertools import islice
from typing import Final, NamedTuple, TypeAlias

from .facts import COLUMN_FACTS, FACTS, FIRST_UNITS, SECOND_UNITS, STAGES, STEP_KINDS

FILE_NAME: Final = "weights.bin"
SCALE: Final = 1024
"""The file holds each weight times this, as a signed little-endian 16-bit number, in the order of `Weights`."""
COUNT: Final = FACTS * FIRST_UNITS + STAGES * (
    (FIRST_UNITS + 2) * SECOND_UNITS + COLUMN_FACTS + STEP_KINDS + FIRST_UNITS
)

Row: TypeAlias = Sequence[int]


class Weights(NamedTuple):
    """All but `first` have one entry for each stage."""

    first: list[bytes]
    """For each fact, its row as it stands in the file."""
    second: list[list[Row]]
    """A row for each first unit, and then the bias."""
    output: list[Row]
    column_promise: list[Row]
    """What each fact about a column adds to the promise of a step that brings it about."""
    step_promise: list[Row]
    """What each kind of step adds."""
    unit_promise: list[Row]
    """What each first unit adds to the promise of every step from its table."""


def decode(data: bytes) -> Weights:
    if len(data) != 2 * COUNT:
        raise ValueError(f"{FILE_NAME} does not fit the player's facts: run python -m scripts.trainer")
    width = 2 * FIRST_UNITS
    numbers = (number for (number,) in struct.iter_unpack("<h", data[FACTS * width :]))

    def rows(count: int, length: int) -> list[Row]:
        return [list(islice(numbers, length)) for _ in range(count)]

    return Weights(
        first=[data[fact * width : (fact + 1) * width] for fact in range(FACTS)],
        second=[rows(FIRST_UNITS + 1, SECOND_UNITS) for _ in range(STAGES)],
        output=rows(STAGES, SECOND_UNITS),
        column_promise=rows(STAGES, COLUMN_FACTS),
        step_promise=rows(STAGES, STEP_KINDS),
        unit_promise=rows(STAGES, FIRST_UNITS),
    )


@cache
def shipped_weights() -> Weights:
    """The file is part of the package, so it comes through the loader that imported this module, and only once."""
    return decode(pkgutil.get_data(__name__, FILE_NAME) or b"")
