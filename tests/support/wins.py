"""Deals with known winning lines."""

from collections import defaultdict
from pathlib import Path

from kabal_engine import read_record
from kabal_server.deals.dealer import Secret

FOLDER = Path(__file__).parent.parent / "wins"
RECORDS = [read_record(path.read_text()) for path in sorted(FOLDER.glob("*.txt"))]


def numbered(game):
    return next(record for record in RECORDS if record.game.id == game and isinstance(record.deal, int))


def secret(game):
    return [record for record in RECORDS if record.game.id == game and isinstance(record.deal, str)]


def line(record):
    return [str(move) for move in record.moves]


class KnownDealer:
    """Deals the secret deals above, in turn."""

    def __init__(self):
        self.dealt = defaultdict(list)

    async def deal(self, tx, game, purpose, players):
        records = secret(game.id)
        self.dealt[game.id].append(records[len(self.dealt[game.id]) % len(records)])
        return Secret(self.dealt[game.id][-1].deal, " ".join(line(self.dealt[game.id][-1])))
