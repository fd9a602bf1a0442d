"""How contests open and close, and how runs start and end. Each happens once, in one transaction with its effects.

A search is too slow for a transaction. So a run whose judging needs one is only stopped in one, and ends in a second.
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
from kabal_server.core.routing import Caller
from kabal_server.core.transaction import Hook, Transaction
from kabal_server.deals.dealer import Secret

from . import repo
from .contest import Contest, Lineup, LoggedMove, Participant, Run, ScoredRun, Terms
from .ghosts import track_of
from .kind import Kind, Kinds
from .race import RACE
from .standings import score_of
from .views import own_lineup, result_of

ApplyVerdict: TypeAlias = Callable[[Transaction, str | None], Awaitable[Finished | None]]
"""Given why the run is held, if it is. It returns None if another node has ended the run."""
Examination: TypeAlias = Callable[[ApplyVerdict], Awaitable[None]]
"""Examines a stopped run, and applies the verdict in a transaction."""


class Judge(Protocol):
    async def judge(
        self, tx: Transaction, contest: Contest, own: Participant, log: list[LoggedMove]
    ) -> str | Examination | None:
        """Asked as a run is stopped. It gives why the run is held, or None, or what must be done to find out."""


class How(TypedDict, total=False):
    """What whoever ends a run may say besides."""

    only_if_due: bool
    waits: bool
    """False leaves any judging to whoever ends the run next."""
    asked_by: Caller
    """The run must be theirs. They get the finish as their answer, and so need not be told after a verdict."""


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
        starts = {it: first_at + (place * SENDING_MS // crowd if crowd else 0) for place, it in enumerate(players)}
        await self._start_runs(tx, contest, starts)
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
        await tx.db.lock(contest_id, player_id)
        (run_id,) = await self._start_runs(tx, await repo.contest_by_id(tx.db, contest_id), {player_id: tx.now})
        return run_id

    async def check_free(self, db: Db, *players: str) -> list[repo.Occupation]:
        """Refuse a player who has a live run, unless it is one that gives way."""
        occupations = await repo.occupations_of(db, list(players))
        for player in occupations:
            if player.playing and not (kind := self.kinds.named(player.playing)).gives_way:
                raise Refusal.of("run_in_progress", kind=kind.shown_as)
        return occupations

    async def end_run(self, tx: Transaction, run_id: str, asked: Outcome, **how: Unpack[How]) -> Finished | None:
        """The one way to end a run, so none escapes being judged. None if it had ended, or was not due.

        None too if it must be examined. It is then live for the rest of this transaction, and its contest open.
        """
        asker, due_by = how.get("asked_by"), tx.now if how.get("only_if_due") else None
        # Before the journal is read, or a move could be answered and then left out.
        if not (owners := await repo.shut_journal(tx.db, run_id, due_by, asker.player_id if asker else None)):
            return None
        lineup = await self._locked(tx, owners)
        contest, own, kind = lineup.contest, lineup.own, self.kinds.of(lineup.contest)
        if asked == "resigned" and tx.now < own.run.starts_at and kind.tournament_of(contest):
            asked = "abandoned"  # They were never dealt cards, so they have not played.
        own = own._replace(run=own.run.stopped(tx.now, asked))
        log = await repo.log_of(tx.db, own.run) if own.moves else []
        verdict = await self._judge.judge(tx, contest, own, log) if kind.public else None
        if not callable(verdict):
            return await self._finish(tx, lineup._replace(own=own), log, verdict)
        await repo.save_stop(tx.db, own.run, tx.later(VERDICT_SECONDS))
        if how.get("waits", True):
            tx.afterwards.append(partial(verdict, partial(self._apply_verdict, owners, log, asker)))
        return None

    async def close_if_due(self, tx: Transaction, contest_id: str) -> None:
        """For a contest that closes by the calendar."""
        await tx.db.lock(contest_id)
        contest = await repo.contest_by_id(tx.db, contest_id)
        due = not contest.closed and self.kinds.of(contest).may_close(contest, tx.wall)
        if due and not await repo.has_live_run(tx.db, contest_id):
            await self._close(tx, contest, [])
            _tell_spectators(tx, contest)

    async def _start_runs(self, tx: Transaction, contest: Contest, starts: dict[str, int]) -> list[str]:
        """Given each player's start. Returns the runs' ids."""
        kind = self.kinds.of(contest)
        for player_id in starts:
            await kind.admit(tx, contest, player_id)
            await self.run_starting.run(tx, contest, player_id)
        entrants = []
        for player in await self.check_free(tx.db, *starts):
            if player.playing and (giving_way := await repo.live_run_of(tx.db, player.id)):
                await self.end_run(tx, giving_way.id, "abandoned")
            at, limit = starts[player.id], starts[player.id] + contest.limit_ms
            run = Run(new_id(tx.wall), contest.id, player.id, player.epoch, tx.wall, at, limit, limit, day=contest.day)
            entrants.append(Participant(run, player.name, player.bot, player.epoch, 0, 0))
        await repo.add_runs(tx.db, contest, [it.run for it in entrants])
        for own in entrants:
            lineup = Lineup(contest, own, entrants) if kind.is_small_race else None
            tx.events.append(RunStarted(own.run.player_id, own.run.id, kind.shown_as, lineup))
        _tell_spectators(tx, contest)
        return [it.run.id for it in entrants]

    async def _locked(self, tx: Transaction, run: repo.Owners) -> Lineup:
        await tx.db.lock(run.player_id, run.contest_id)
        return await own_lineup(tx.db, self.kinds, run.player_id, run.id)

    async def _apply_verdict(
        self, run: repo.Owners, log: list[LoggedMove], asker: Caller | None, tx: Transaction, held_because: str | None
    ) -> Finished | None:
        # Read again, for another node may have ended it, or a rival's win may have cut its limit.
        if (lineup := await self._locked(tx, run)).own.run.outcome:
            return None
        return await self._finish(
            tx, lineup, log, held_because, answered=bool(asker and asker.epoch == lineup.own.epoch)
        )

    async def _finish(
        self,
        tx: Transaction,
        lineup: Lineup,
        log: list[LoggedMove],
        held_because: str | None,
        *,
        answered: bool = False,
    ) -> Finished:
        contest, own, entrants = lineup
        db, kind, ending = tx.db, self.kinds.of(contest), own.run.ending(log)
        if ending.outcome == "timeout" and kind.simultaneous and not log and await repo.never_came(db, own.run):
            ending = ending._replace(outcome="abandoned")
        run = own.run.ended(ending, held_because, contest.free_cards)
        await repo.save_ending(db, run)
        await repo.pack_log(db, run.id, log, track_of(log) if kind.has_ghosts else None)
        finished = own._replace(run=run).finished()
        await self.run_ended.run(tx, contest, finished)

        tx.events.append(RunEnded(run.player_id, run.id))
        runs = [run if it.run.id == run.id else it.run for it in entrants]
        tx.tell([it.player_id for it in runs if not (answered and it is run)], finished)
        if kind.lists_entrants:
            all_ended = all(it.outcome for it in runs)
        else:
            runs, all_ended = [], kind.ranked_at_close and not await repo.has_live_run(db, contest.id)
        if all_ended and kind.may_close(contest, tx.wall):
            await self._close(tx, contest, list(map(ScoredRun.of, runs)))
        elif kind.simultaneous and ending.outcome == "won" and not held_because:
            await _cut_limits(tx, contest, ending.ms + contest.grace_ms)
        _tell_spectators(tx, contest)
        return finished

    async def _close(self, tx: Transaction, contest: Contest, runs: list[ScoredRun]) -> None:
        """Given its runs, if they have been read."""
        kind = self.kinds.of(contest)
        await repo.mark_closed(tx.db, contest.id, tx.wall, tx.now)
        if kind.ranked_at_close:
            runs = await store_ranks(tx.db, contest.id, runs)
            players = [run.player_id for run in runs]
        else:
            # Those who are not connected get the result when they return.
            runs, players = [], await repo.connected_players_in(tx.db, contest.id)
        await self.contest_closed.run(tx, contest, runs)
        result = await result_of(tx.db, kind, contest) if kind.is_small_race else None
        tx.events.append(ContestClosed(players, contest.id, result))


async def store_ranks(db: Db, contest_id: str, runs: list[ScoredRun] | None = None) -> list[ScoredRun]:
    """For a closed contest whose kind is ranked at the close. Returns its runs."""
    runs = runs or await repo.scored_runs_in(db, contest_id)
    await repo.set_ranks(db, {run.id: rank for rank, run in ranked(runs, score_of)})
    return runs


def _tell_spectators(tx: Transaction, contest: Contest) -> None:
    if contest.code:
        tx.events.append(WatchedChanged(contest.code))


async def _cut_limits(tx: Transaction, contest: Contest, limit_ms: int) -> None:
    if players := await repo.cut_limits(tx.db, contest.id, limit_ms):
        tx.events.append(LimitCut(players, contest.id, limit_ms))
        tx.tell(players, Limit(contest=contest.id, limit_ms=limit_ms))
