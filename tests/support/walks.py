"""Seeded random play."""

import random

from kabal_engine import DEAL, GAMES, RESTART, UNDO, Move, Position, legal_moves, play_back
from kabal_engine.card import PACK

from .wins import RECORDS

EVERY_MOVE = [
    DEAL,
    UNDO,
    RESTART,
    *(Move("foundation", card) for card in PACK),
    *(Move("column", card, place) for card in PACK for place in range(9)),
    *(Move("cell", card, place) for card in PACK for place in range(-1, 9)),
]


def walk(seed, length=40):
    """Positions of one game. Half of the walks set out from part-way through a win, to reach late tables."""
    chance = random.Random(seed)
    undo = chance.choice(["free", "free", "no-peek", "off"])
    if chance.random() < 0.5:
        position = Position.start(chance.choice(list(GAMES.values())), chance.randrange(1, 10**9), undo)
    else:
        record = chance.choice(RECORDS)
        begun = record.moves[: chance.randrange(len(record.moves) + 1)]
        position = play_back(Position.start(record.game, record.deal, undo), begun).last
    yield position
    for _ in range(length):
        by_kind = {}
        for move in legal_moves(position):
            by_kind.setdefault(move.kind, []).append(move)
        if chance.random() < 0.9:
            by_kind.pop("restart", None)
        if not by_kind:
            return
        position = position.after(chance.choice(chance.choice(list(by_kind.values()))))
        yield position
