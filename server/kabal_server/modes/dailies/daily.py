"""The daily as a kind of contest."""

from typing import Final

from kabal_engine import GAMES, Refusal
from kabal_protocol.parts import Settings, Standing
from kabal_server.contests import repo as contests_repo
from kabal_server.contests.contest import Contest
from kabal_server.contests.kind import Kind
from kabal_server.contests.standings import in_order
from kabal_server.core.database import Db
from kabal_server.core.transaction import Transaction
from kabal_server.rankings.boards import top_runs
from kabal_server.rankings.entries import board_key
from kabal_server.rankings.repo import ranks_on

SETTINGS: Final = Settings(limit_ms=3_600_000)
TOP_SHOWN: Final = 20


class Daily(Kind):
    name = shown_as = "daily"
    lists_entrants = ranked_at_close = False

    async def admit(self, tx: Transaction, contest: Contest, player_id: str) -> None:
        if await contests_repo.run_in(tx.db, contest.id, player_id):
            raise Refusal.of("already_played.daily", game=GAMES[contest.game].title)
        if not contest.takes_players(tx.wall):
            raise Refusal.of("entry_closed.daily", date=contest.day)

    async def standings(self, db: Db, contest: Contest) -> list[Standing]:
        top = await top_runs(db, board_key(contest.game, "daily", contest.day), TOP_SHOWN)
        return in_order(await contests_repo.standings_of_runs(db, top))

    async def own_standings(self, db: Db, contest: Contest, players: list[str]) -> list[Standing]:
        ranks = await ranks_on(db, board_key(contest.game, "daily", contest.day), players)
        standings = await contests_repo.standings_of_players(db, contest.id, list(ranks))
        for standing in standings:
            standing.rank = ranks[standing.player]
        return standings


DAILY: Final = Daily()
