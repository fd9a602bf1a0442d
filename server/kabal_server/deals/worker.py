"""The process that certifies deals, by winning them, and grades them."""

import secrets
import time
from typing import Any, Final

from kabal_engine import GAMES, Game, Table
from kabal_engine.grading import grade_of
from kabal_engine.solver import Budget, solve

BUDGET: Final = Budget(seconds=0.3, clock=time.process_time)
"""Drawing another deal is quicker than persisting with a hard one."""
ATTEMPTS: Final = 20


def certify(game: Game, budget: Budget = BUDGET) -> dict[str, Any] | None:
    """None if it could win none of the deals that it drew."""
    for _ in range(ATTEMPTS):
        seed = secrets.token_hex(32)
        solution = solve(game, Table.dealt(game, seed), budget)
        if solution.verdict == "won":
            return {"seed": seed, "moves": list(map(str, solution.moves)), "grade": grade_of(game, seed)}
    return None


def answer(job: dict[str, Any]) -> dict[str, Any] | None:
    game = GAMES[job["game"]]
    return {"grade": grade_of(game, job["seed"])} if "seed" in job else certify(game)
