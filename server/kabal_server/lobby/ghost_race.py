"""Practice on a past winner's deal, against their ghost. That deal's seed is public, so the race counts for nothing."""

from typing import Final

from kabal_engine import Game, Refusal
from kabal_protocol.parts import Ghost, Settings
from kabal_server.contests import repo as contests_repo
from kabal_server.contests.contest import Run
from kabal_server.contests.ghosts import track_of
from kabal_server.contests.kind import Kind
from kabal_server.contests.lifecycle import Contests
from kabal_server.core.database import Db
from kabal_server.core.routing import Show
from kabal_server.core.transaction import Transaction
from kabal_server.deals.dealer import Secret
from kabal_server.modes.practice.practice import LIMIT_MS

from . import suggested_rivals_repo as repo


class GhostRace(Kind):
    name = shown_as = "ghost"
    gives_way = gives_hints = True
    public = False

    async def ghosts(self, db: Db, run: Run) -> list[Ghost]:
        win = await contests_repo.run_by_id(db, await repo.ghost_run_of(db, run.contest_id))
        if win is None or win.status != "ok":
            return []
        finish, track = await contests_repo.finish_of(db, win.id), track_of(await contests_repo.log_of(db, win))
        return [Ghost(id=finish.player, name=finish.name, outcome=finish.outcome, ms=finish.ms, track=track)]


GHOST_RACE: Final = GhostRace()


async def start_ghost_race(tx: Transaction, contests: Contests, player_id: str, game: Game, run_id: str) -> Show:
    if not await repo.may_race(tx.db, run_id, player_id, game.id):
        raise Refusal.of("no_rival.that_ghost")
    won = await contests_repo.contest_by_id(tx.db, (await contests_repo.owners_of(tx.db, run_id)).contest_id)
    deal = Secret(won.seed, won.line, won.grade) if won.seed else won.deal or 0
    contest = await contests.open(tx, GHOST_RACE, game, deal, Settings(undo=won.undo, limit_ms=LIMIT_MS))
    await repo.add_ghost_race(tx.db, contest.id, run_id)
    return Show(await contests.enter(tx, contest.id, player_id))
