"""Deals with known winning lines."""

import random
from collections import defaultdict
from functools import cache
from pathlib import Path

from kabal_engine import Position, read_record
from kabal_server.deals.dealer import Secret
from tests.bench.fair_play.winning_lines import find_line

FOLDER = Path(__file__).parent.parent / "wins"
RECORDS = [read_record(path.read_text()) for path in sorted(FOLDER.glob("*.txt"))]


def numbered(game):
    return next(record for record in RECORDS if record.game.id == game and isinstance(record.deal, int))


def secret(game):
    return [record for record in RECORDS if record.game.id == game and isinstance(record.deal, str)]


def line(record):
    return [str(move) for move in record.moves]


@cache
def own_line(record):
    """Another way to win the same deal. If the deal is hard, it leaves the known line only after its opening."""
    position = Position.start(record.game, record.deal)
    for shared, move in enumerate(record.moves):
        if shared % 3 == 0 and (rest := find_line(position, random.Random(shared), care=0.7)):
            return [str(move) for move in (*record.moves[:shared], *rest)]
        position = position.after(move)
    raise AssertionError("No other line was found.")


class KnownDealer:
    """Deals the secret deals above, in turn."""

    def __init__(self):
        self.dealt = defaultdict(list)

    async def deal(self, tx, game, purpose, players, grade=None):
        records = secret(game.id)
        self.dealt[game.id].append(records[len(self.dealt[game.id]) % len(records)])
        record = self.dealt[game.id][-1]
        return Secret(record.deal, " ".join(line(record)), grade)
