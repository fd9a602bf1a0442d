"""The process that makes reviews."""

import time
from dataclasses import asdict
from itertools import groupby
from typing import Any, Final

from kabal_engine import GAMES, Move, Position, parse_move, play_back
from kabal_engine.review import Analysis, analyse
from kabal_engine.solver import Budget
from kabal_server.core.workers import ANSWER_SECONDS

CPU_SECONDS: Final = 12
MOST_POSITIONS: Final = 200_000
MOST_MOVES_SHOWN: Final = 500
"""Of a winning line. With the next, it bounds the size of a review, of which many are kept."""
MOST_STRETCHES: Final = 600
_WALL_SECONDS: Final = ANSWER_SECONDS * 0.75


def budget() -> Budget:
    """It starts now. On a machine so busy that the parent would stop waiting, the wall clock ends it first."""
    cpu, wall = time.process_time(), time.monotonic()

    def spent() -> float:
        return max(time.process_time() - cpu, (time.monotonic() - wall) * CPU_SECONDS / _WALL_SECONDS)

    return Budget(MOST_POSITIONS, CPU_SECONDS, spent)


def answer(job: dict[str, Any]) -> dict[str, Any]:
    moves = [parse_move(move) for move in job["moves"]]
    playback = play_back(Position.start(GAMES[job["game"]], job["deal"]), moves)
    if playback.refusal:
        return {"illegal": playback.played + 1}
    found = analyse(playback.positions, moves, budget())
    turns = [
        {"move": it.move, "taken_back": it.taken_back, "better": _texts(it.better), "odds": it.odds and asdict(it.odds)}
        for it in found.turns
    ]
    return {
        "stretches": _stretches(found),
        "turns": turns,
        "finish": _texts(found.finish),
        "shorter": _texts(found.shorter),
    }


def _texts(moves: tuple[Move, ...]) -> list[str]:
    return [str(move) for move in moves[:MOST_MOVES_SHOWN]]


def _stretches(found: Analysis) -> list[dict[str, Any]]:
    stretches: list[dict[str, Any]] = []
    for verdict, group in groupby(range(len(found.verdicts)), found.verdicts.__getitem__):
        positions = list(group)
        stretches.append({"first": positions[0], "last": positions[-1], "verdict": verdict})
    if len(stretches) > MOST_STRETCHES:
        # Only a game of hundreds of undos gets here. Its end says most, so that is what is kept.
        stretches = stretches[-MOST_STRETCHES:]
        stretches.insert(0, {"first": 0, "last": stretches[0]["first"] - 1, "verdict": "unknown"})
    return stretches
