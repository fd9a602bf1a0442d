"""Drops the steps that a turn-up does not need. They are better chosen once the card has been seen."""

from ..card import UNKNOWN, rank_of, suit_of
from ..game import Game
from ..table import Table
from .column import Columns
from .layout import HOME, Piles, Step, take_step


def trimmed(game: Game, table: Table, known: Columns, line: tuple[Step, ...]) -> tuple[Step, ...]:
    for index in reversed(range(len(line) - 1)):
        shorter = line[:index] + line[index + 1 :]
        if _ends_in_turn(game, table, known, shorter):
            line = shorter
    return line


def _ends_in_turn(game: Game, table: Table, known: Columns, line: tuple[Step, ...]) -> bool:
    piles, foundations = table.columns, table.foundations
    for step in line:
        if _has_turned(piles) or not _is_legal(game, known, piles, foundations, step):
            return False
        piles, foundations = take_step(piles, foundations, step)
    return _has_turned(piles)


def _has_turned(piles: Piles) -> bool:
    return any(pile[-1] == UNKNOWN for pile in piles if pile)


def _is_legal(game: Game, known: Columns, piles: Piles, foundations: bytes, step: Step) -> bool:
    """For a step that the search found legal on a slightly different table."""
    card, source, target = step
    above_foundation = rank_of(card) - foundations[suit_of(card)]
    if target == HOME:
        return above_foundation == 1 and piles[source][-1:] == bytes((card,))
    is_free = above_foundation == 0 if source == HOME else card in known[piles[source]].movable
    return is_free and (not piles[target] or card in game.takes[piles[target][-1]])
