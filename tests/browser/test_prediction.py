"""The browser's answers, held against the engine's."""

import hashlib
import json
import random
import subprocess
from pathlib import Path

from kabal_engine import GAMES, Position, forced_finish, legal_moves, safe_move
from kabal_engine.card import NAMES
from kabal_engine.shortcuts import best_move, stuck
from kabal_protocol.listings import GameInfo
from kabal_protocol.parts import TableView
from tests.support import wins
from tests.support.optional import program
from tests.support.walks import EVERY_MOVE


def engine_answers(position, shown, number):
    """The best move is asked for every fourth column, in turn."""
    columns = range(number % 4, position.game.columns, 4)

    def text(move):
        return move and str(move)

    return {
        "table": TableView.of(position.table).model_dump(),
        "shown": [NAMES[card] for card in shown],
        "legal": sorted(map(str, legal_moves(position))),
        "safe": text(safe_move(position)),
        "finish": list(map(str, forced_finish(position))),
        "stuck": stuck(position),
        "best": [text(best_move(position, position.table.face_up(column))) for column in columns],
    }


def worth_searching(dead_ends):
    """Finding a way on is slow. So the browser is asked at each dead end, beside one, and at every eighth position."""
    return [number % 8 == 0 or any(dead_ends[max(0, number - 1) : number + 2]) for number in range(len(dead_ends))]


def seeded_games():
    """Each known win, whole; then random play from part-way through them, and on other deals."""
    chance = random.Random(6)
    openings = [(record.game, record.deal, record.moves) for record in wins.RECORDS]
    openings += [(record.game, record.deal, record.moves[: chance.randrange(60)]) for record in wins.RECORDS]
    openings += [(game, chance.randrange(1, 2**31), ()) for game in GAMES.values() for _ in range(8)]
    for game, deal, moves in openings:
        undo = chance.choice(["free", "no-peek", "off"])
        position, played, expected = Position.start(game, deal, undo), [], []
        while len(played) < len(moves) + 40 and (legal := legal_moves(position)):
            kind = chance.choice(sorted({move.kind for move in legal}))
            move = (
                moves[len(played)]
                if len(played) < len(moves)
                else chance.choice([it for it in legal if it.kind == kind])
            )
            position, shown = position.play(move)
            played.append(str(move))
            expected.append(engine_answers(position, shown, len(expected)))
        searched = worth_searching([it["stuck"] for it in expected])
        expected = [it if asked else it | {"stuck": None} for it, asked in zip(expected, searched, strict=True)]
        yield {"game": game.id, "deal": deal, "undo": undo, "moves": played, "searched": searched}, expected


def test_the_browsers_modules_and_the_engine_agree_on_thousands_of_positions():
    """In Node, since they use nothing of a browser but JavaScript."""
    games, expected = zip(*seeded_games(), strict=True)
    assert sum(map(len, expected)) > 2500
    assert any(it["stuck"] for game in expected for it in game)
    described = [game | {"game": GameInfo.of(GAMES[game["game"]]).model_dump(mode="json")} for game in games]
    given = json.dumps({"games": described, "everyMove": list(map(str, EVERY_MOVE))})
    script = Path(__file__).with_name("predict.js")
    answers = json.loads(subprocess.check_output([program("node"), script], input=given, text=True))
    for game, ours, theirs in zip(games, expected, answers, strict=True):
        for number, (one, other) in enumerate(zip(ours, theirs, strict=True)):
            assert other == one, (game, number)


async def test_sha256_without_the_browsers_own(world, visit):
    page, texts = (await visit(world, "rules")).page, ["k" * length for length in range(200)]
    assert await page.evaluate("crypto.subtle") is None
    hashed = await page.evaluate("async (texts) => texts.map((await import('/js/game/sha256.js')).sha256)", texts)
    assert hashed == [hashlib.sha256(text.encode()).hexdigest() for text in texts]
