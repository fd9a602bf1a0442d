"""Keeps only the steps that one turn-up needs. The others are better chosen once the card has been seen."""

from ..card import suit_of
from ..table import Table
from .layout import HOME, Line, Step, after_line, has_blank, take_step
from .search import Ending


def line_to_play(table: Table, ending: Ending) -> Line:
    return trimmed(table, ending.line) if ending.turn else ending.line


def trimmed(table: Table, line: Line) -> Line:
    """The way to one of the line's turn-ups: that which leaves most columns empty, and then the shortest.

    Steps that share no pile can be taken in any order, so the rest of the line can still be played afterwards.
    """
    piles, foundations, turns = table.columns, table.foundations, []
    for index, step in enumerate(line):
        piles, foundations = take_step(piles, foundations, step)
        if step[1] != HOME and has_blank(piles[step[1]]):
            turns.append(index)
    needs = [_needed_for(line, turn) for turn in turns]
    ways = [tuple(line[index] for index in needed) for needed in needs if len(set(needed).intersection(turns)) == 1]
    return min(ways, key=lambda way: (-after_line(table.columns, table.foundations, way)[0].count(b""), len(way)))


def _needed_for(line: Line, last: int) -> list[int]:
    needed, touched = [], _piles_of(line[last])
    for index in range(last, -1, -1):
        if touched & _piles_of(line[index]):
            touched |= _piles_of(line[index])
            needed.append(index)
    return needed[::-1]


def _piles_of(step: Step) -> set[int]:
    """Each foundation has a negative number of its own."""
    card, *places = step
    return {HOME - suit_of(card) if place == HOME else place for place in places}
