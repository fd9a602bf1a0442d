"""A tournament's life: how it is made, what time does to it, and what the end of each race does."""

from typing import Final

from kabal_protocol.messages import Finished
from kabal_protocol.parts import Outcome
from kabal_protocol.scoring import RULES
from kabal_protocol.tournaments.log import Entry
from kabal_protocol.tournaments.parts import TournamentSettings
from kabal_server.contests.contest import Contest, ScoredRun
from kabal_server.contests.lifecycle import Contests
from kabal_server.core.days import DAY_MS
from kabal_server.core.ids import new_code, new_id
from kabal_server.core.transaction import Hook, Transaction

from . import bracket_repo, races_repo, repo, tables
from .held_runs import awaits_ruling, stop_waiting
from .referrals import referred_entries
from .scoring import Scorer, rest, save
from .starter import MOST_AT_ONCE, Starter
from .tournament import RESULT_MS, START_PATIENCE_MS, Progress, Tournament

CODE_LENGTH: Final = 9
JOIN_CODE_LENGTH: Final = 7
"""Neither is the length of a room's or a challenge's code, so a client can tell what a code is for."""
OFFER_PATIENCE_MS: Final = 300_000
IDLE_RUN_MS: Final = 60_000
"""One who lets so long a run time out untouched has walked away, and sits out until they say otherwise."""
IDLE_MS: Final = 30 * DAY_MS
DESERTED_MS: Final = 60_000
"""How often one with nobody present is looked at. An arrival wakes it, unless another node is just looking."""
MOST_ENDED_AT_ONCE: Final = 10
"""Runs stopped, or duels closed, in one transaction."""


class Tournaments:
    def __init__(self, contests: Contests, scorer: Scorer, starter: Starter) -> None:
        self._contests, self.scorer, self._starter = contests, scorer, starter
        self.made_for_club: Hook[[Tournament, str, str]] = Hook()
        """Given who has just made it, and the club that they named."""

    async def create(
        self,
        tx: Transaction,
        name: str,
        settings: TournamentSettings,
        organisers: list[str],
        *,
        deals: list[int] | None = None,
        club: str | None = None,
    ) -> Tournament:
        code, join_code = await unused_code(tx, CODE_LENGTH), await unused_code(tx, JOIN_CODE_LENGTH)
        progress = Progress(rules=RULES, next_round=1 if settings.series_rounds else None)
        tournament = Tournament(
            code, new_id(tx.wall), join_code, name, settings, deals or [], tx.wall, progress, club=club
        )
        await repo.add_tournament(tx.db, tournament)
        for player_id in organisers:
            await repo.ensure_member(tx.db, code, player_id)
        await repo.update_members(tx.db, code, organisers, organiser=True)
        await self.scorer.log(tx, tournament, Entry(action="created", settings=settings, players=organisers))
        return tournament

    async def advance(self, tx: Transaction, code: str) -> bool:
        """Do what has fallen due. It may be called at any time, by any node, any number of times.

        Moves wait behind it, so it does a batch at most, and returns whether to be called again at once.
        """
        tournament = await repo.tournament_by_code(tx.db, code)
        if await self._end_some(tx, tournament):
            return True
        live = len(tournament.progress.live)
        before = _outline(tournament)
        if tournament.stale:
            await self._follow_operator(tx, tournament)
            tournament = await repo.tournament_by_code(tx.db, code)
        if tournament.state == "open":
            await self._open_if_due(tx, tournament)
        started = await self.go_on(tx, tournament)
        if started or before != _outline(tournament):
            await save(tx, tournament, urgent=not tournament.runs_itself or before[0] != tournament.state)
        elif (
            tournament.state == "running"
            and not live
            and (due_at := await _next_due(tx, tournament)) != tournament.due_at
        ):
            await repo.set_due(tx.db, code, due_at)
        return len(tournament.progress.live) >= live + MOST_AT_ONCE

    def begin(self, tx: Transaction, tournament: Tournament) -> None:
        tournament.state = "running"
        if tournament.is_arena:
            tournament.ends_at, tournament.progress.round = tx.now + tournament.settings.duration_ms, 1
        else:
            tournament.next_at = tx.now

    async def go_on(self, tx: Transaction, tournament: Tournament) -> bool:
        """Start what can start, and finish if nothing is left. Returns whether any race or match was started."""
        started, tournament.short_of_deals = False, False
        if tournament.state == "running" and not tournament.progress.full:
            started = await self._start(tx, tournament)
        await self._finish_if_over(tx, tournament)
        return started

    async def call_off(self, tx: Transaction, code: str) -> bool:
        """Unless it has had a race."""
        tournament = await repo.tournament_by_code(tx.db, code)
        if tournament.state == "finished" or any(it.raced for it in await repo.members_of(tx.db, code)):
            return False
        await self.scorer.finish(tx, tournament)
        await save(tx, tournament, urgent=True)
        return True

    async def stop_races(self, tx: Transaction, tournament: Tournament, contest_ids: list[str]) -> Tournament:
        """Returns the tournament as that leaves it. Runs beyond a batch, or to be judged, end a moment later."""
        progress = tournament.progress
        progress.stopping = list(progress.live.keys() & {*progress.stopping, *contest_ids})
        await repo.save_tournament(tx.db, tournament)
        await self._end_runs(tx, progress.stopping, "stopped")
        return await repo.tournament_by_code(tx.db, tournament.code)

    async def settle_bracket(self, tx: Transaction, tournament: Tournament, *, may_reopen: bool) -> Tournament:
        """After a change of results: stop the duels that the bracket no longer holds, and reopen it if need be."""
        wanted = {match.live for match in await bracket_repo.bracket_of(tx.db, tournament.code)}
        unwanted = [it for it in tournament.progress.live if it not in wanted] if tournament.seeded else []
        if unwanted:
            undone = Entry(action="abort_round", round=tournament.progress.round, contests=unwanted)
            await self.scorer.log(tx, tournament, undone)
        if may_reopen and tournament.seeded and tournament.state == "finished" and not tournament.played_out(tx.now):
            await self.scorer.reopen(tx, tournament)
        await rest(tx, tournament, tournament.progress.seeds or [])
        return await self.stop_races(tx, tournament, unwanted)

    async def finish_if_idle(self, tx: Transaction, code: str) -> None:
        tournament = await repo.tournament_by_code(tx.db, code)
        idle = not tournament.progress.live and tournament.touched_wall < tx.wall - IDLE_MS
        if idle and tournament.state != "finished":
            await self.scorer.finish(tx, tournament)
            await save(tx, tournament, urgent=True)

    async def run_ended(self, tx: Transaction, contest: Contest, finished: Finished) -> None:
        if code := self._contests.kinds.of(contest).tournament_of(contest):
            await repo.rest_members(tx.db, code, [finished.player], tx.now + RESULT_MS, tx.now)
            only_autoplay = finished.moves == (finished.foundation if finished.only_free_cards else 0)
            if finished.outcome == "timeout" and only_autoplay and finished.ms >= IDLE_RUN_MS:
                await repo.update_members(tx.db, code, [finished.player], sitting_out=True)
            if finished.status == "held":
                tournament = await repo.tournament_by_code(tx.db, code)
                hold = Entry(action="hold", run=finished.run, player=finished.player, reason=finished.reason)
                await self.scorer.log(tx, tournament, hold)
                await save(tx, tournament)

    async def race_closed(self, tx: Transaction, contest: Contest, runs: list[ScoredRun]) -> None:
        if not (code := self._contests.kinds.of(contest).tournament_of(contest)):
            return
        tournament, players = await repo.tournament_by_code(tx.db, code), [run.player_id for run in runs]
        del tournament.progress.live[contest.id]
        tournament.progress.stopping = [it for it in tournament.progress.stopping if it != contest.id]
        if tournament.runs_itself:
            await tables.count_duels(tx, tournament, players)
        else:
            await tables.count_round(tx, tournament, contest.id)
        if tournament.is_arena:
            await rest(tx, tournament, players)
        elif tournament.seeded:
            await stop_waiting(tx, self.scorer, tournament)
            await rest(tx, tournament, players, tournament.settings.break_ms)
        elif tournament.settings.timed and tournament.next_at is None:
            tournament.next_at = tx.now + tournament.settings.break_ms
        await self._finish_if_over(tx, tournament)
        await save(tx, tournament, urgent=tournament.state == "finished" or not tournament.runs_itself)

    async def _end_some(self, tx: Transaction, tournament: Tournament) -> bool:
        """Of the runs and duels that are to end. Returns whether there were any."""
        live, stopping = list(tournament.progress.live), tournament.progress.stopping
        if stopping and await self._end_runs(tx, stopping, "stopped"):
            return True
        if live and tournament.is_arena:
            released = await races_repo.release_shared(tx.db, live, MOST_ENDED_AT_ONCE)
            for contest_id in released:
                await self._contests.close_if_due(tx, contest_id)
            return bool(released)
        deserted = bool(live) and not tournament.seeded and await races_repo.only_no_shows_left(tx.db, live[0])
        return deserted and await self._end_runs(tx, live, "abandoned")

    async def _end_runs(self, tx: Transaction, contest_ids: list[str], outcome: Outcome) -> bool:
        runs = await races_repo.playing_in(tx.db, contest_ids, MOST_ENDED_AT_ONCE)
        for run_id in runs:
            await self._contests.end_run(tx, run_id, outcome)
        return bool(runs)

    async def _finish_if_over(self, tx: Transaction, tournament: Tournament) -> None:
        if tournament.state == "finished":
            return
        if tournament.played_out(tx.now):
            over = not await awaits_ruling(tx, tournament)
        else:
            waits_for_players = not (tournament.progress.live or tournament.short_of_deals)
            over = waits_for_players and tournament.gives_up_at is not None and tx.now >= tournament.gives_up_at
        if over:
            await self.scorer.finish(tx, tournament)

    async def _open_if_due(self, tx: Transaction, tournament: Tournament) -> None:
        if (starts := tournament.settings.starts) is None or tx.wall < starts:
            return
        members = await repo.members_of(tx.db, tournament.code)
        patience = OFFER_PATIENCE_MS if any(it.status == "invited" for it in members) else START_PATIENCE_MS
        # A series deals the absent in too, so one player could win it against nobody.
        ready = sum(it.present if tournament.settings.series_rounds else it.entered for it in members)
        if tournament.is_arena or ready >= 2:
            self.begin(tx, tournament)
        elif tx.wall >= starts + patience and all(tx.now >= it.expected_until for it in members):
            await self.scorer.finish(tx, tournament)

    async def _start(self, tx: Transaction, tournament: Tournament) -> bool:
        started = await self.scorer.take_up_rules(tx, tournament)
        if tournament.is_arena:
            return (tx.now < (tournament.ends_at or 0) and await self._starter.pair_arena(tx, tournament)) or started
        if tournament.next_at is not None and tx.now >= tournament.next_at and not tournament.progress.live:
            if number := tournament.progress.next_round:
                started |= await self._starter.start_round(tx, tournament, number)
            elif tournament.has_bracket and not (tournament.seeded or await awaits_ruling(tx, tournament)):
                started |= await self._starter.seed(tx, tournament)
        if tournament.seeded:
            started |= await stop_waiting(tx, self.scorer, tournament)
            started |= await self._starter.start_matches(tx, tournament)
        return started

    async def _follow_operator(self, tx: Transaction, tournament: Tournament) -> None:
        entries = await referred_entries(tx.db, tournament)
        tournament.stale, tournament.progress.referred = False, []
        for entry in entries:
            await self.scorer.log(tx, tournament, entry)
        if entries:
            bracket = await bracket_repo.bracket_of(tx.db, tournament.code)
            was_played_out = tournament.played_out(tx.now)
            await tables.follow(tx, tournament, entries)
            if await bracket_repo.bracket_of(tx.db, tournament.code) != bracket:
                tournament = await self.settle_bracket(tx, tournament, may_reopen=was_played_out)
            if tournament.state == "finished":
                await self.scorer.finish(tx, tournament)
        await repo.save_tournament(tx.db, tournament)


async def _next_due(tx: Transaction, tournament: Tournament) -> int | None:
    """For a running one that has no race, and could start none. 0 if it may at any moment."""
    if tournament.next_at is None and not (tournament.runs_itself or tournament.progress.held_until):
        return None
    if tournament.seeded:
        matches = await bracket_repo.waiting_matches(tx.db, tournament.code)
        due_at = min((match.held_until or max(it.ready_at for it in pair) for match, pair in matches), default=0)
    else:
        due_at = tournament.progress.held_until or tournament.next_at or 0
        if due_at <= tx.now and not await repo.anyone_present(tx.db, tournament.code):
            due_at = min(tx.now + DESERTED_MS, tournament.ends_at or tournament.gives_up_at or tx.now + DESERTED_MS)
    return due_at if due_at > tx.now and not tournament.short_of_deals else 0


def _outline(tournament: Tournament) -> tuple[str, bool, bool, int | None]:
    """What time can change in it without starting anything."""
    return tournament.state, tournament.short_of_deals, tournament.stale, tournament.progress.held_until


async def unused_code(tx: Transaction, length: int) -> str:
    while await repo.public_code(tx.db, code := new_code(length)):
        pass
    return code
