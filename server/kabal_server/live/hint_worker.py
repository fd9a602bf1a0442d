"""The process that searches for hints."""

import time
from typing import Final

from kabal_engine import GAMES, Move
from kabal_engine.advice import hint
from kabal_engine.blind import FULL_EFFORT
from kabal_engine.solver import Budget
from kabal_protocol.parts import TableView

LEAST_SECONDS: Final = 0.05
MOST_SECONDS: Final = 1
HURRIED_EFFORT: Final = 10


def answer(job: tuple[str, TableView, float]) -> tuple[str, tuple[Move, ...]]:
    game, view, seconds = job
    seconds = min(max(seconds, LEAST_SECONDS), MOST_SECONDS)
    effort = FULL_EFFORT if seconds == MOST_SECONDS else HURRIED_EFFORT
    advice = hint(GAMES[game], view.table(), Budget(seconds=seconds, clock=time.process_time), effort)
    return advice.verdict, tuple(advice.moves)
