"""How hard a winnable deal is. `grading` works it out."""

from typing import Final, Literal, TypeAlias

Grade: TypeAlias = Literal["easy", "medium", "hard"]
GRADES: Final[tuple[Grade, ...]] = ("easy", "medium", "hard")
