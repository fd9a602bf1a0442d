"""The process that does the server's searching: certifying deals, and hints."""

import secrets
import time
from typing import Any, Final

from kabal_engine import GAMES, Game, Table
from kabal_engine.advice import advise
from kabal_engine.solver import Budget, solve
from kabal_server.core.child_process import answer, jobs

CERTIFY: Final = Budget(seconds=0.3, clock=time.process_time)
"""Drawing another deal is quicker than persisting with a hard one."""
HINT: Final = Budget(seconds=1, clock=time.process_time)


def certify(game: Game) -> dict[str, Any]:
    while True:
        seed = secrets.token_hex(32)
        solution = solve(game, Table.dealt(game, seed), CERTIFY)
        if solution.verdict == "won":
            return {"seed": seed, "moves": list(map(str, solution.moves))}


def hint(game: Game, view: dict[str, Any]) -> dict[str, Any]:
    from kabal_protocol.parts import TableView

    advice = advise(game, TableView.model_validate(view).table(), HINT)
    return {"verdict": advice.verdict, "moves": list(map(str, advice.moves))}


if __name__ == "__main__":
    for job in jobs():
        answer(certify(GAMES[job["game"]]) if job["job"] == "certify" else hint(GAMES[job["game"]], job["table"]))
