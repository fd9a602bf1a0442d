from kabal_engine import Position, Score, commitment, play_back
from kabal_protocol.parts import Player, Settings
from kabal_protocol.replay import Replay, Signer

SIGNER = Signer(bytes(32))


def replay_of(record, **changes):
    """With a move every second."""
    positions = play_back(Position.start(record.game, record.deal), record.moves).positions
    score = Score.of((1000 * number, it.table.home) for number, it in enumerate(positions[1:], 1))
    secret = isinstance(record.deal, str)
    fields = {
        "run": "r1",
        "contest": "c1",
        "kind": "race",
        "game": record.game.id,
        "deal": None if secret else record.deal,
        "seed": record.deal if secret else None,
        "commitment": commitment(record.game, record.deal) if secret else None,
        "settings": Settings(),
        "player": Player(id="p1", name="Åse"),
        "started": 1,
        "outcome": "won" if score.won else "resigned",
        "ms": 1000 * len(record.moves),
        "foundation": score.foundation,
        "foundation_ms": score.foundation_ms,
        "moves": [(str(move), 1000 * number) for number, move in enumerate(record.moves, 1)],
    }
    return Replay(**fields | changes)
