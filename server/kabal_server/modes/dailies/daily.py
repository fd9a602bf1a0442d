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
from kabal_server.rankings.boards import rank_on, top_runs
from kabal_server.rankings.entries import board_key

SETTINGS: Final = Settings(limit_ms=3_600_000)
TOP_SHOWN: Final = 20


class Daily(Kind):
    name = shown_as = "daily"
    lists_entrants = False

    async def admit(self, tx: Transaction, contest: Contest, player_id: str) -> None:
        if await contests_repo.run_in(tx.db, contest.id, player_id):
            raise Refusal.of("already_played.daily", game=GAMES[contest.game].title)
        if not contest.takes_players(tx.wall):
            raise Refusal.of("entry_closed.daily", date=contest.day)

    def reaches_boards(self, contest: Contest) -> bool:
        return True

    async def standings(self, db: Db, contest: Contest, viewer: str | None) -> list[Standing]:
        """The top of its board, and the viewer."""
        board = board_key(contest.game, "daily", contest.day)
        standings = in_order(await contests_repo.standings_of_runs(db, await top_runs(db, board, TOP_SHOWN)))
        if viewer and all(it.player != viewer for it in standings) and (rank := await rank_on(db, board, viewer)):
            own = await contests_repo.standing_in(db, contest.id, viewer)
            standings.append(own.model_copy(update={"rank": rank}))
        return standings


DAILY: Final = Daily()
