"""Brings a run from the store into memory, by replaying its moves. A reconnection and a restart both come this way."""

from collections.abc import Callable
from functools import lru_cache
from typing import Final, NamedTuple

from kabal_engine import Move, Table
from kabal_engine.card import NAMES
from kabal_protocol.messages import Finished, Result, RunState
from kabal_protocol.parts import Entrant, Ghost, PlayedMove, TableView
from kabal_server.contests import repo
from kabal_server.contests.contest import Contest, Lineup, LoggedMove, Run
from kabal_server.contests.kind import Kinds
from kabal_server.contests.views import own_lineup, results_of
from kabal_server.core.database import Db
from kabal_server.core.shared_reads import SharedReads
from kabal_server.core.tasks import Tasks
from kabal_server.core.transaction import Transactions
from kabal_server.core.turns import in_thread

from .live_run import LiveRun
from .repo import past_daily_of

LONG_RUN: Final = 500
"""Replaying more moves than this takes milliseconds, so it is done off the event loop."""


class LoadedRun(NamedTuple):
    live: LiveRun
    state: RunState
    """It holds cards, so it must not be sent before the run starts. A live run's clock is read on sending."""
    finished: Finished | None


class StoredRun(NamedTuple):
    contest: Contest
    run: Run
    log: list[LoggedMove] | LiveRun
    """Its moves, or the run in memory that has played them."""
    entrants: list[Entrant]
    ghosts: list[Ghost]
    finished: Finished | None
    date: str | None

    @classmethod
    def at_start(cls, race: Lineup) -> "StoredRun":
        return cls(race.contest, race.own.run, [], [it.entrant() for it in race.entrants], [], None, None)


class RunLoader:
    def __init__(self, transactions: Transactions, kinds: Kinds, tasks: Tasks) -> None:
        self._transactions, self._kinds = transactions, kinds
        self._results = SharedReads(
            lambda contest, viewers: transactions.read(results_of, kinds, contest, viewers), tasks
        )

    async def load(self, player_id: str, run_id: str, held: LiveRun | None) -> LoadedRun:
        """`held` is what the session has, all saved."""

        async def read(db: Db) -> StoredRun:
            return await self._read(db, await own_lineup(db, self._kinds, player_id, run_id), held)

        stored = await self._transactions.read(read)
        if isinstance(stored.log, list) and len(stored.log) > LONG_RUN:
            return await in_thread(self.replay, stored)
        return self.replay(stored)

    async def read_short(self, db: Db, player_id: str, run_id: str) -> StoredRun | None:
        """For a transaction that gives a run to a session. None if it is too long to hold a writer up for."""
        lineup = await own_lineup(db, self._kinds, player_id, run_id)
        return await self._read(db, lineup, None) if lineup.own.moves <= LONG_RUN else None

    async def result(self, player_id: str, contest_id: str) -> Result | None:
        results = await self._results.get(contest_id, player_id)
        return results and results.shown_to(player_id)

    async def _read(self, db: Db, lineup: Lineup, held: LiveRun | None) -> StoredRun:
        contest, own, entrants = lineup
        run, kind = own.run, self._kinds.of(contest)
        # Under one epoch only one session adds moves, so a long run that it holds need not be replayed.
        current = held and len(held.moves) > LONG_RUN and (held.id, held.epoch) == (run.id, run.epoch)
        log: list[LoggedMove] | LiveRun = []
        if held and current and not (held.fenced or held.over):
            log = held
        elif run.outcome or own.moves:
            log = await repo.log_of(db, run)
        return StoredRun(
            contest,
            run,
            log,
            [it.entrant() for it in (entrants if kind.simultaneous else [own])],
            await kind.ghosts(db, run),
            own.finished() if run.outcome else None,
            await past_daily_of(db, contest) if contest.seed and not kind.public else contest.day,
        )

    def replay(self, stored: StoredRun) -> LoadedRun:
        contest, run, kind = stored.contest, stored.run, self._kinds.of(stored.contest)
        live = LiveRun(contest, kind, run, stored.log) if isinstance(stored.log, list) else stored.log
        live.limit_at = min(live.limit_at, run.limit_at)
        state = RunState(
            run=run.id,
            contest=contest.id,
            game=contest.game,
            kind=kind.shown_as,
            deal=contest.deal,
            commitment=contest.commitment,
            winnable=contest.line is not None,
            grade=contest.grade,
            settings=contest.settings,
            seq=len(live.moves),
            table=TableView.of(live.position.table),
            opening=_view_of_opening(live.position.opening),
            moves=[_played(move, live.shown.get(seq, b"")) for seq, move in enumerate(live.moves, 1)],
            elapsed_ms=run.ms or 0,
            limit_ms=run.limit_at - run.starts_at,
            outcome=run.outcome,
            players=stored.entrants,
            ghosts=stored.ghosts,
            rated=contest.rated,
            tournament=kind.tournament_of(contest),
            date=stored.date,
            code=contest.code if kind.shares_code else None,
        )
        return LoadedRun(live, state, stored.finished)


_view_of_opening: Callable[[Table], TableView] = lru_cache(maxsize=64)(TableView.of)
"""Everyone in a race is sent the same one."""


@lru_cache(maxsize=4096)
def _played(move: Move, shown: bytes) -> PlayedMove:
    return PlayedMove(move=str(move), shown=[NAMES[card] for card in shown])
