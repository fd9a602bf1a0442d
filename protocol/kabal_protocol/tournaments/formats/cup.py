"""A cup: the best of a series go on to a knockout."""

from collections.abc import Iterable
from hashlib import sha256

from .table import Line


def qualify(lines: Iterable[Line], qualifiers: int, lot: str) -> list[str]:
    """The seeds, best first. Those who were level at the cut have their lines marked with what split them.

    `lot` is the last round's seed, which nobody could know while they played.
    """
    everyone = list(lines)
    candidates = [line for line in everyone if line.played] or everyone
    candidates.sort(key=lambda it: (it.order, -it.cards, sha256(f"kabal/1/lot/{lot}/{it.player}".encode()).digest()))
    if len(candidates) > qualifiers:
        last_in, first_out = candidates[qualifiers - 1 : qualifiers + 1]
        for line in candidates:
            if line.order == last_in.order == first_out.order:
                line.cut = "lot" if line.cards == last_in.cards == first_out.cards else "cards"
    return [line.player for line in candidates[:qualifiers]]
