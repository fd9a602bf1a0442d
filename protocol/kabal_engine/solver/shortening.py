"""Takes the detours out of a winning line: a card that moves twice where once, or never, would do."""

from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from ..game import Game
from ..move import DEAL, Move
from ..refusal import IllegalMove
from ..rules import CELL, apply
from ..table import Table


class _Played(NamedTuple):
    before: Table
    move: Move
    source: int
    target: int
    after: Table


def shorten(game: Game, table: Table, moves: Iterable[Move], time_is_up: Callable[[], bool]) -> tuple[Move, ...]:
    """The line wins after every change, so shortening can stop at any time. Cells must go unnumbered."""
    line = _play(game, table, moves)
    length = None
    while len(line) != length:
        length = len(line)
        for first in reversed(range(length)):
            if time_is_up():
                break
            _shorten(game, line, first)
    return tuple(played.move for played in takewhile(lambda played: not played.before.won, line))


def _shorten(game: Game, line: list[_Played], first: int) -> None:
    """Merges this move with the same card's next one, if the table ends up the same."""
    move = line[first].move
    second = next((index for index in range(first + 1, len(line)) if line[index].move.card == move.card), None)
    if second is None or move == DEAL:
        return
    for moves in _shortcuts(line[first], line[first + 1 : second], line[second]):
        try:
            shorter = _play(game, line[first].before, moves)
        except IllegalMove:
            continue
        if _alike(shorter[-1].after if shorter else line[first].before, line[second].after):
            line[first : second + 1] = shorter
            return


def _shortcuts(first: _Played, between: list[_Played], second: _Played) -> Iterator[list[Move]]:
    moves = [played.move for played in between]
    if first.source == second.target:
        yield moves
    # Replaying is slow, and seldom works when the column in question has changed in the meantime.
    changed = {pile for played in between for pile in (played.source, played.target) if pile < CELL}
    if first.source not in changed:
        yield [*moves, second.move]
    if moves and second.target not in changed:
        yield [second.move, *moves]


def _play(game: Game, table: Table, moves: Iterable[Move]) -> list[_Played]:
    line = []
    for move in moves:
        after, _, step = apply(game, table, move)
        line.append(_Played(table, move, step[0], step[1], after))
        table = after
    return line


def _alike(one: Table, other: Table) -> bool:
    """The same but for the order of the cells."""
    return one._replace(cells=other.cells) == other
