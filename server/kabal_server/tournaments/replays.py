"""Many of a tournament's replays in one answer, so that an audit need not ask for each."""

from itertools import accumulate
from typing import Final

from kabal_protocol.replay import Replay, Signer
from kabal_protocol.tournaments.log import MOST_REPLAYS_ASKED
from kabal_server.contests.repo import logs_of
from kabal_server.contests.views import replay
from kabal_server.core.database import Db

from . import races_repo
from .entries import find_code
from .kinds import TOURNAMENT_RACE

MOST_MOVES: Final = 10_000
"""In an answer, which passes it by one run at most."""


async def replays_in(db: Db, typed_code: str, run_ids: list[str]) -> list[Replay]:
    """Of the first of these runs that are the tournament's, and whose races have closed."""
    code, asked = await find_code(db, typed_code), list(dict.fromkeys(run_ids[:MOST_REPLAYS_ASKED]))
    found = {finish.run: (finish, started) for finish, started in await races_repo.finishes_among(db, asked)}
    contests = await races_repo.closed_races(db, code, list({finish.contest for finish, _ in found.values()}))
    runs = [found[it] for it in asked if it in found and found[it][0].contest in contests]
    before = accumulate((finish.moves for finish, _ in runs), initial=0)
    runs = [run for run, moves in zip(runs, before, strict=False) if moves < MOST_MOVES]
    logs = await logs_of(db, [finish.run for finish, _ in runs])
    return [replay(TOURNAMENT_RACE, contests[it.contest], it, started, logs.get(it.run, [])) for it, started in runs]


def signed_by_run(signer: Signer, replays: list[Replay]) -> bytes:
    return ("{" + ",".join(f'"{it.run}": {signer.sign(it)}' for it in replays) + "}").encode()
