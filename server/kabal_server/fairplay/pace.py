"""Whether a win was faster than a person can play."""

from itertools import pairwise

from kabal_server.accounts.repo import is_bot
from kabal_server.contests.contest import LoggedMove, Run
from kabal_server.core.database import Db


async def judge_pace(ms_per_decision: int, db: Db, run: Run, log: list[LoggedMove]) -> str | None:
    """Why a win is held, if it is. A declared bot may be as fast as it likes."""
    reason = too_fast(log, ms_per_decision)
    return None if reason and await is_bot(db, run.player_id) else reason


def too_fast(log: list[LoggedMove], ms_per_decision: int) -> str | None:
    """Why it is held, if it is.

    Only the whole run's average is judged, so a burst of pipelined moves cannot trip it; and moves to a
    foundation or back in time are no decisions, so neither can autoplay or a held-down undo key.
    """
    steps = pairwise([LoggedMove("", 0, 0), *log])
    decisions = sum(move.home <= last.home and move.move not in ("undo", "restart") for last, move in steps)
    if log[-1].ms >= decisions * ms_per_decision:
        return None
    return (
        f"{decisions} decisions in {log[-1].ms / 1000:.1f} s is faster than people play, so this win is held off "
        "the leaderboards until the host has looked at it."
    )
