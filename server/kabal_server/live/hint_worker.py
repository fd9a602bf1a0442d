"""The process that searches for hints."""

import time
from typing import Final

from kabal_engine import GAMES
from kabal_engine.advice import advise
from kabal_engine.solver import Budget
from kabal_protocol.parts import TableView
from kabal_server.core.child_process import answer, jobs

BUDGET: Final = Budget(seconds=1, clock=time.process_time)

if __name__ == "__main__":
    for job in jobs():
        advice = advise(GAMES[job["game"]], TableView.model_validate(job["table"]).table(), BUDGET)
        answer({"verdict": advice.verdict, "moves": list(map(str, advice.moves))})
