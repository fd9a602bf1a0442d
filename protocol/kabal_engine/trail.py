"""The steps that undo can take back, for a game so long that copying them at each move would be costly."""

from typing import Final, TypeAlias

from .rules import STEP_SIZE

_SHORT: Final = 256 * STEP_SIZE
_PIECE: Final = 32 * STEP_SIZE


class LongTrail:
    """Its latest few steps, and the trail before them, which it shares. It compares as the bytes of its steps."""

    __slots__ = ("earlier", "earlier_showed", "latest")

    def __init__(self, earlier: "Trail", latest: bytes, earlier_showed: bool) -> None:
        self.earlier, self.latest, self.earlier_showed = earlier, latest, earlier_showed

    def __bytes__(self) -> bytes:
        pieces, trail = [self.latest], self.earlier
        while isinstance(trail, LongTrail):
            pieces.append(trail.latest)
            trail = trail.earlier
        return trail + b"".join(reversed(pieces))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, bytes | LongTrail) and bytes(self) == bytes(other)

    def __hash__(self) -> int:
        return hash(bytes(self))

    def __reduce__(self) -> tuple[type[bytes], tuple[bytes]]:
        return bytes, (bytes(self),)


Trail: TypeAlias = bytes | LongTrail


def with_step(trail: Trail, step: bytes) -> Trail:
    if isinstance(trail, bytes):
        if len(trail) < _SHORT:
            return trail + step
    elif len(trail.latest) < _PIECE:
        return LongTrail(trail.earlier, trail.latest + step, trail.earlier_showed)
    return LongTrail(trail, step, showed_a_card(trail))


def last_step(trail: Trail) -> bytes:
    """Empty if there is none."""
    return (trail if isinstance(trail, bytes) else trail.latest)[-STEP_SIZE:]


def without_last_step(trail: Trail) -> Trail:
    if isinstance(trail, bytes):
        return trail[:-STEP_SIZE]
    rest = trail.latest[:-STEP_SIZE]
    return LongTrail(trail.earlier, rest, trail.earlier_showed) if rest else trail.earlier


def showed_a_card(trail: Trail) -> bool:
    if isinstance(trail, bytes):
        return any(trail[STEP_SIZE - 1 :: STEP_SIZE])
    return trail.earlier_showed or showed_a_card(trail.latest)
