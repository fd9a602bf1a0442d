"""The process that searches for hints."""

import time
from typing import Final

from kabal_engine import GAMES
from kabal_engine.advice import hint
from kabal_engine.blind import FULL_EFFORT
from kabal_engine.solver import Budget
from kabal_protocol.parts import TableView
from kabal_server.core.child_process import answer, jobs

LEAST_SECONDS: Final = 0.05
MOST_SECONDS: Final = 1
HURRIED_EFFORT: Final = 10

if __name__ == "__main__":
    for job in jobs():
        seconds = min(max(job["seconds"], LEAST_SECONDS), MOST_SECONDS)
        effort = FULL_EFFORT if seconds == MOST_SECONDS else HURRIED_EFFORT
        table = TableView.model_validate(job["table"]).table()
        advice = hint(GAMES[job["game"]], table, Budget(seconds=seconds, clock=time.process_time), effort)
        answer({"verdict": advice.verdict, "moves": list(map(str, advice.moves))})
