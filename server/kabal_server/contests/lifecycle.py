"""How contests open and close, and how runs start and end. Each happens once, in one transaction with its effects.

Judging is too slow for a transaction. So a run that must be judged is only stopped in one, and ends in a second.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Final, Protocol, TypeAlias, TypedDict, Unpack

from kabal_engine import Game, Refusal, ranked
from kabal_protocol.messages import Finished, Limit
from kabal_protocol.parts import Outcome, Settings
from kabal_server.core.database import Db
from kabal_server.core.events import ContestClosed, LimitCut, RunEnded, RunStarted, WatchedChanged
from kabal_server.core.ids import new_id
from kabal_server.core.transaction import Hook, Transaction
from kabal_server.deals.dealer import Secret

from . import repo
from .contest import Contest, LoggedMove, Run, ScoredRun, Terms
from .ghosts import track_of
from .kind import Kind, Kinds
from .race import RACE
from .standings import score_of

ApplyVerdict: TypeAlias = Callable[[Transaction, str | None], Awaitable[Finished | None]]
"""Given why the run is held, if it is. It returns None if another node has ended the run."""


class Judge(Protocol):
    async def must_judge(self, tx: Transaction, run: Run, log: list[LoggedMove]) -> bool:
        """Asked as a run is stopped."""

    async def judge(self, contest: Contest, run: Run, log: list[LoggedMove], apply: ApplyVerdict) -> None:
        """Examine a stopped run, and apply the verdict in a transaction."""


class How(TypedDict, total=False):
    """What whoever ends a run may say besides."""

    only_if_due: bool
    waits: bool
    """False leaves any judging to whoever ends the run next."""
    answered_in: int
    """The epoch of a session that gets the finish as its answer, and so need not be told after the verdict."""


VERDICT_SECONDS: Final = 5
"""A stopped run falls due after this long. If its node has died, `live/deadlines.py` then has it judged afresh."""
READYING_MS: Final = 3
"""For each player of a large race."""
SENDING_MS: Final = 500
"""The starts of a large race are spread over this time."""


class Contests:
    def __init__(self, kinds: Kinds, judge: Judge, countdown_seconds: float) -> None:
        self.kinds = kinds
        self._judge, self._countdown_seconds = judge, countdown_seconds
        self.run_starting: Hook[[Contest, str]] = Hook()
        """Given the contest and the player's id."""
        self.run_ended: Hook[[Contest, Finished]] = Hook()
        self.contest_closed: Hook[[Contest, list[ScoredRun]]] = Hook()
        """Given its runs, if its kind is ranked at the close."""

    async def start_race(
        self,
        tx: Transaction,
        game: Game,
        deal: int | Secret,
        settings: Settings,
        players: list[str],
        kind: Kind = RACE,
        **terms: Unpack[Terms],
    ) -> Contest:
        """The one way to start a race: the players get a countdown, and then the same cards."""
        await tx.db.lock(*players)
        contest = await self.open(tx, kind, game, deal, settings, **terms)
        # A crowd takes time to be made ready and to be sent its cards, and nobody's clock may run meanwhile.
        crowd = 0 if kind.lists_entrants else len(players)
        first_at = tx.later(self._countdown_seconds) + crowd * READYING_MS
        for place, player_id in enumerate(players):
            await self._start_run(tx, contest, player_id, first_at + (place * SENDING_MS // crowd if crowd else 0))
        _tell_spectators(tx, contest)
        return contest

    async def open(
        self, tx: Transaction, kind: Kind, game: Game, deal: int | Secret, settings: Settings, **terms: Unpack[Terms]
    ) -> Contest:
        """A contest with no runs, which players then `enter` one by one."""
        contest = Contest(
            id=new_id(tx.wall),
            kind=kind.name,
            game=game.id,
            deal=deal if isinstance(deal, int) else None,
            seed=None if isinstance(deal, int) else deal.seed,
            line=None if isinstance(deal, int) else deal.line,
            grade=None if isinstance(deal, int) else deal.grade,
            created_wall=tx.wall,
            **terms,
            **dict(settings),
        )
        await repo.add_contest(tx.db, contest)
        return contest

    async def enter(self, tx: Transaction, contest_id: str, player_id: str) -> str:
        """Start a player's run now, if the contest's kind admits them. Returns the run's id."""
        await tx.db.lock(contest_id)
        contest = await repo.contest_by_id(tx.db, contest_id)
        run_id = await self._start_run(tx, contest, player_id, tx.now)
        _tell_spectators(tx, contest)
        return run_id

    async def check_free(self, db: Db, player_id: str) -> Run | None:
        """Refuse a player who has a live run, unless it is one that gives way, which is returned."""
        run = await repo.live_run_of(db, player_id)
        if run and not (kind := self.kinds.of(await repo.contest_by_id(db, run.contest_id))).gives_way:
            raise Refusal.of("run_in_progress", kind=kind.shown_as)
        return run

    async def end_run(self, tx: Transaction, run_id: str, asked: Outcome, **how: Unpack[How]) -> Finished | None:
        """`end`, for a caller that has not read the run."""
        return await self.end(tx, await repo.owners_of(tx.db, run_id), asked, **how)

    async def end(
        self, tx: Transaction, seen: Run | repo.Owners, asked: Outcome, **how: Unpack[How]
    ) -> Finished | None:
        """The one way to end a run, so none escapes being judged. None if it had ended, or was not due.

        None too if it must be judged. It is then live for the rest of this transaction, and its contest open.
        """
        await tx.db.lock(seen.player_id, seen.contest_id)
        # Before the journal is read, or a move could be answered and then left out.
        if not (run := await repo.shut_journal(tx.db, seen.id, tx.now if how.get("only_if_due") else None)):
            return None
        contest = await repo.contest_by_id(tx.db, run.contest_id)
        if asked == "resigned" and tx.now < run.starts_at and self.kinds.of(contest).tournament_of(contest):
            asked = "abandoned"  # They were never dealt cards, so they have not played.
        run, log = run.stopped(tx.now, asked), await repo.log_of(tx.db, run)
        if not (self.kinds.of(contest).public and await self._judge.must_judge(tx, run, log)):
            return await self._finish(tx, contest, run, log)
        await repo.save_stop(tx.db, run, tx.later(VERDICT_SECONDS))
        if how.get("waits", True):
            apply = partial(self._apply_verdict, run, log, how.get("answered_in"))
            tx.afterwards.append(partial(self._judge.judge, contest, run, log, apply))
        return None

    async def close_if_due(self, tx: Transaction, contest_id: str) -> None:
        """For a contest that closes by the calendar."""
        await tx.db.lock(contest_id)
        contest = await repo.contest_by_id(tx.db, contest_id)
        due = not contest.closed and self.kinds.of(contest).may_close(contest, tx.wall)
        if due and not await repo.has_live_run(tx.db, contest_id):
            await self._close(tx, contest)
            _tell_spectators(tx, contest)

    async def _start_run(self, tx: Transaction, contest: Contest, player_id: str, starts_at: int) -> str:
        kind = self.kinds.of(contest)
        await tx.db.lock(player_id)
        await kind.admit(tx, contest, player_id)
        if giving_way := await self.check_free(tx.db, player_id):
            await self.end(tx, giving_way, "abandoned")
        await self.run_starting.run(tx, contest, player_id)
        run_id = new_id(tx.wall)
        await repo.add_run(tx.db, run_id, contest, player_id, starts_at, tx.wall)
        tx.events.append(RunStarted(player_id, run_id, kind.shown_as))
        return run_id

    async def _apply_verdict(
        self, seen: Run, log: list[LoggedMove], answered_in: int | None, tx: Transaction, held_because: str | None
    ) -> Finished | None:
        await tx.db.lock(seen.player_id, seen.contest_id)
        # Read again, for another node may have ended it, or a rival's win may have cut its limit.
        if not (run := await repo.shut_journal(tx.db, seen.id, None)):
            return None
        answered = answered_in is not None and answered_in == await repo.epoch_of(tx.db, run.player_id)
        contest = await repo.contest_by_id(tx.db, run.contest_id)
        return await self._finish(tx, contest, run, log, held_because, answered=answered)

    async def _finish(
        self,
        tx: Transaction,
        contest: Contest,
        run: Run,
        log: list[LoggedMove],
        held_because: str | None = None,
        *,
        answered: bool = False,
    ) -> Finished:
        db, kind, ending = tx.db, self.kinds.of(contest), run.ending(log)
        if ending.outcome == "timeout" and kind.simultaneous and not log and await repo.never_came(db, run):
            ending = ending._replace(outcome="abandoned")
        await repo.save_ending(db, run.id, ending, held_because, contest.free_cards)
        await repo.pack_log(db, run.id, log, track_of(log) if kind.has_ghosts else None)
        finished = await repo.finish_of(db, run.id)
        await self.run_ended.run(tx, contest, finished)

        tx.events.append(RunEnded(run.player_id, run.id))
        if kind.lists_entrants:
            entries = await repo.entries_in(db, contest.id)
            told, all_ended = [entry.player_id for entry in entries], all(entry.outcome for entry in entries)
        else:
            told, all_ended = [run.player_id], kind.ranked_at_close and not await repo.has_live_run(db, contest.id)
        tx.tell([it for it in told if not (answered and it == run.player_id)], finished)
        if all_ended and kind.may_close(contest, tx.wall):
            await self._close(tx, contest)
        elif kind.simultaneous and ending.outcome == "won" and not held_because:
            await _cut_limits(tx, contest, ending.ms + contest.grace_ms)
        _tell_spectators(tx, contest)
        return finished

    async def _close(self, tx: Transaction, contest: Contest) -> None:
        await repo.mark_closed(tx.db, contest.id, tx.wall, tx.now)
        if self.kinds.of(contest).ranked_at_close:
            runs = await store_ranks(tx.db, contest.id)
            players = [run.player_id for run in runs]
        else:
            # Those who are not connected get the result when they return.
            runs, players = [], await repo.connected_players_in(tx.db, contest.id)
        await self.contest_closed.run(tx, contest, runs)
        tx.events.append(ContestClosed(players, contest.id))


async def store_ranks(db: Db, contest_id: str) -> list[ScoredRun]:
    """For a closed contest whose kind is ranked at the close. Returns its runs."""
    runs = await repo.scored_runs_in(db, contest_id)
    await repo.set_ranks(db, {run.id: rank for rank, run in ranked(runs, score_of)})
    return runs


def _tell_spectators(tx: Transaction, contest: Contest) -> None:
    if contest.code:
        tx.events.append(WatchedChanged(contest.code))


async def _cut_limits(tx: Transaction, contest: Contest, limit_ms: int) -> None:
    if players := await repo.cut_limits(tx.db, contest.id, limit_ms):
        tx.events.append(LimitCut(players, contest.id, limit_ms))
        tx.tell(players, Limit(contest=contest.id, limit_ms=limit_ms))
