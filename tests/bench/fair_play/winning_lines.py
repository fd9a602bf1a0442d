"""Winning lines for the simulated players. They come from a search of its own, which knows only the engine's rules.

It sees the face-down cards, as a patient player does who has turned them up and taken the moves back.
"""

import heapq
import itertools
import random
from functools import lru_cache

from kabal_engine import Position, legal_moves, safe_move
from kabal_engine.card import NO_CARD, rank_of, suit_of
from kabal_engine.move import FIRST_FREE

PATIENCE = 400
"""How many positions it looks at before it gives the deal up."""


def find_line(start: Position, chance: random.Random, care: float, patience=PATIENCE):
    """None if it finds none. Each player has tastes of their own, and `care` from 0 to 1 makes the line direct."""
    game = start.game
    buried, loose, in_cell = chance.uniform(1, 2), chance.uniform(1, 2.5), chance.uniform(1, 2)

    @lru_cache(None)
    def untidiness(column):
        cost, lowest = 0.0, 99
        for below, card in zip(b"\xff" + column, column, strict=False):
            built = below != 0xFF and card in game.takes[below]
            cost += 1 + (0 if built else loose) + (buried if rank_of(card) > lowest and not built else 0)
            lowest = min(lowest, rank_of(card))
        return cost

    def looks(table):
        waiting = len(table.cells) - table.cells.count(NO_CARD)
        unseen = sum(table.hidden) + len(table.stock) * (1 + loose + 0.35 * buried)
        return sum(map(untidiness, table.columns)) + waiting * (1 + in_cell) + unseen

    order, seen = itertools.count(), set()
    frontier = [(0.0, next(order), 0, start._replace(undo="off"), ())]
    for _ in range(patience):
        if not frontier:
            break
        _, _, depth, position, line = heapq.heappop(frontier)
        position, line = _tidied(position, line)
        if position.table.won:
            return list(line)
        for move in legal_moves(position):
            if move.kind == "cell" and move.place != FIRST_FREE:
                continue
            after = position.after(move)
            if move.kind == "foundation" or _uncovers_ready_card(after.table):
                after, moves = _tidied(after, (move,))
            else:
                moves = (move,)
            table = after.table
            if (key := (frozenset(table.columns), table.foundations, len(table.stock))) not in seen:
                seen.add(key)
                priority = looks(table) + 0.6 * care * depth + chance.uniform(0, 4 * (1 - care))
                heapq.heappush(frontier, (priority, next(order), depth + 1, after, line + moves))
    return None


def _uncovers_ready_card(table):
    return any(it and table.foundations[suit_of(it[-1])] == rank_of(it[-1]) - 1 for it in table.columns)


def _tidied(position, line):
    """With the cards that a client's autoplay would send home."""
    while move := safe_move(position):
        position, line = position.after(move), (*line, move)
    return position, line
