"""Answers for the leaderboards, and keeps them and the ratings in step with runs as they end."""

from kabal_protocol import messages, requests
from kabal_server.accounts.deletion import Deletion
from kabal_server.contests.contest import Contest, ScoredRun
from kabal_server.contests.lifecycle import Contests
from kabal_server.core.days import day_of
from kabal_server.core.routing import Caller, Router
from kabal_server.core.transaction import Snapshot, Transaction

from .boards import leaderboard
from .entries import enter_ratings, enter_run, refresh_player
from .ratings import rate_duel


def register(router: Router, contests: Contests, deletion: Deletion, max_page: int) -> None:
    @router.query(requests.GetLeaderboard)
    async def board(at: Snapshot, caller: Caller, request: requests.GetLeaderboard) -> messages.Leaderboard:
        return await leaderboard(at.db, request, day_of(at.wall), max_page)

    @contests.run_ended.subscribe
    async def enter(tx: Transaction, contest: Contest, finished: messages.Finished) -> None:
        if contest.day or (contest.sets_records and finished.outcome == "won"):
            await enter_run(tx.db, finished.run)

    @contests.contest_closed.subscribe
    async def rate(tx: Transaction, contest: Contest, runs: list[ScoredRun]) -> None:
        if contest.rated and (ratings := await rate_duel(tx.db, contest, runs)):
            await enter_ratings(tx.db, contest.game, ratings)

    @deletion.deleted.subscribe
    async def unlist(tx: Transaction, player_id: str) -> None:
        await refresh_player(tx.db, player_id)
