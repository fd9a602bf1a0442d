"""A tournament's life: how it is made, what time does to it, and what the end of each race does."""

from typing import Final

from kabal_engine import Refusal
from kabal_protocol.messages import Finished
from kabal_protocol.tournaments.log import Entry
from kabal_protocol.tournaments.parts import TournamentSettings
from kabal_server.contests.contest import Contest, ScoredRun
from kabal_server.contests.lifecycle import Contests
from kabal_server.core.days import DAY_MS
from kabal_server.core.ids import new_code, new_id
from kabal_server.core.transaction import Hook, Transaction

from . import repo
from .scoring import Scorer, save
from .starter import Starter
from .tournament import Progress, Tournament

CODE_LENGTH: Final = 9
JOIN_CODE_LENGTH: Final = 7
"""Neither is the length of a room's or a challenge's code, so a client can tell what a code is for."""
START_PATIENCE_MS: Final = 3_600_000
"""How long past its time a tournament waits for a second entrant."""
OFFER_PATIENCE_MS: Final = 300_000
IDLE_RUN_MS: Final = 60_000
"""One who lets so long a run time out without a move has walked away, and sits out until they say otherwise."""
IDLE_MS: Final = 30 * DAY_MS


class Tournaments:
    def __init__(self, contests: Contests, scorer: Scorer, starter: Starter, most_unfinished: int) -> None:
        self._contests, self.scorer, self._starter, self._most_unfinished = contests, scorer, starter, most_unfinished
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
        if await repo.count_unfinished(tx.db) >= self._most_unfinished:
            raise Refusal.of("server_full.tournaments")
        code, join_code = await unused_code(tx, CODE_LENGTH), await unused_code(tx, JOIN_CODE_LENGTH)
        progress = Progress(next_round=1 if settings.series_rounds else None)
        tournament = Tournament(
            code, new_id(tx.wall), join_code, name, settings, deals or [], tx.wall, progress, club=club
        )
        await repo.add_tournament(tx.db, tournament)
        for player_id in organisers:
            await repo.ensure_member(tx.db, code, player_id)
        await repo.update_members(tx.db, code, organisers, organiser=True)
        await self.scorer.log(tx, tournament, Entry(action="created", settings=settings, players=organisers))
        return tournament

    async def advance(self, tx: Transaction, code: str) -> None:
        """Do whatever has fallen due. It may be called at any time, by any node, any number of times."""
        tournament = await repo.tournament_by_code(tx.db, code)
        rounds = [] if tournament.runs_itself else list(tournament.progress.live)
        if rounds and await repo.only_no_shows_left(tx.db, rounds[0]):
            await self.stop_races(tx, rounds)
            return
        if tournament.is_arena and (released := await repo.release_shared(tx.db, list(tournament.progress.live))):
            for contest_id in released:
                await self._contests.close_if_due(tx, contest_id)
            tournament = await repo.tournament_by_code(tx.db, code)
        before = (tournament.state, tournament.short_of_deals, tournament.stale)
        if tournament.stale:
            await self._follow_operator(tx, tournament)
            tournament = await repo.tournament_by_code(tx.db, code)
        if tournament.state == "open":
            await self._open_if_due(tx, tournament)
        started = await self.go_on(tx, tournament)
        if started or before != (tournament.state, tournament.short_of_deals, tournament.stale):
            await save(tx, tournament, urgent=not tournament.runs_itself or before[0] != tournament.state)

    def begin(self, tx: Transaction, tournament: Tournament) -> None:
        tournament.state = "running"
        if tournament.is_arena:
            tournament.ends_at, tournament.progress.round = tx.now + tournament.settings.duration_ms, 1
        else:
            tournament.next_at = tx.now

    async def go_on(self, tx: Transaction, tournament: Tournament) -> bool:
        """Start what can start, and finish if nothing is left. Returns whether any race or match was started."""
        started, tournament.short_of_deals = False, False
        if tournament.state == "running":
            started = await self._start(tx, tournament)
        if tournament.state != "finished" and tournament.played_out(tx.now):
            await self.scorer.finish(tx, tournament)
        return started

    async def stop_races(self, tx: Transaction, contest_ids: list[str]) -> None:
        """Their closing changes the stored tournament, so save it before this and read it again afterwards."""
        for run_id in await repo.live_runs_in(tx.db, contest_ids):
            await self._contests.end_run(tx, run_id, "abandoned")

    async def settle_bracket(self, tx: Transaction, tournament: Tournament) -> Tournament:
        """After a change of results: stop the duels that the bracket no longer holds, and reopen it if need be."""
        wanted = {match.live for match in tournament.progress.bracket}
        unwanted = [it for it in tournament.progress.live if it not in wanted] if tournament.seeded else []
        if unwanted:
            undone = Entry(action="abort_round", round=tournament.progress.round, contests=unwanted)
            await self.scorer.log(tx, tournament, undone)
        if tournament.seeded and tournament.state == "finished" and not tournament.played_out(tx.now):
            await self.scorer.reopen(tx, tournament)
        await repo.update_members(tx.db, tournament.code, tournament.progress.seeds or [], ready_at=tx.now)
        await repo.save_tournament(tx.db, tournament)
        await self.stop_races(tx, unwanted)
        return await repo.tournament_by_code(tx.db, tournament.code)

    async def finish_if_idle(self, tx: Transaction, code: str) -> None:
        tournament = await repo.tournament_by_code(tx.db, code)
        if (
            tournament.state != "finished"
            and not tournament.progress.live
            and tournament.touched_wall < tx.wall - IDLE_MS
        ):
            await self.scorer.finish(tx, tournament)
            await save(tx, tournament, urgent=True)

    async def run_ended(self, tx: Transaction, contest: Contest, finished: Finished) -> None:
        if code := self._contests.kinds.of(contest).tournament_of(contest):
            await repo.update_members(tx.db, code, [finished.player], ready_at=tx.now)
            if finished.outcome == "timeout" and not finished.moves and finished.ms >= IDLE_RUN_MS:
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
        after_break = tx.now + tournament.settings.break_ms
        if tournament.is_arena:
            await self.scorer.rescore_duellists(tx, tournament, players)
        else:
            await self.scorer.rescore(tx, tournament)
        if tournament.seeded:
            await repo.update_members(tx.db, code, players, ready_at=after_break)
        elif tournament.settings.timed and not tournament.is_arena:
            tournament.next_at = after_break
        if over := tournament.played_out(tx.now):
            await self.scorer.finish(tx, tournament)
        await save(tx, tournament, urgent=over or not tournament.runs_itself)

    async def _open_if_due(self, tx: Transaction, tournament: Tournament) -> None:
        if (starts := tournament.settings.starts) is None or tx.wall < starts:
            return
        members = await repo.members_of(tx.db, tournament.code)
        patience = OFFER_PATIENCE_MS if any(it.status == "invited" for it in members) else START_PATIENCE_MS
        if tournament.is_arena or sum(it.entered for it in members) >= 2:
            self.begin(tx, tournament)
        elif tx.wall >= starts + patience:
            await self.scorer.finish(tx, tournament)

    async def _start(self, tx: Transaction, tournament: Tournament) -> bool:
        if tournament.is_arena:
            return tx.now < (tournament.ends_at or 0) and await self._starter.pair_arena(tx, tournament)
        started = False
        if tournament.next_at is not None and tx.now >= tournament.next_at and not tournament.progress.live:
            if number := tournament.progress.next_round:
                started = await self._starter.start_round(tx, tournament, number)
            elif tournament.has_bracket and not tournament.seeded:
                started = await self._starter.seed(tx, tournament)
        return (tournament.seeded and await self._starter.start_matches(tx, tournament)) or started

    async def _follow_operator(self, tx: Transaction, tournament: Tournament) -> None:
        """A finished bracket is left to its organisers, for a change to it can mean playing again."""
        tournament.stale, length = False, await repo.log_length(tx.db, tournament.code)
        if not (tournament.seeded and tournament.state == "finished"):
            await self.scorer.follow_operator(tx, tournament)
        if await repo.log_length(tx.db, tournament.code) > length:
            await self.scorer.rescore(tx, tournament)
            if tournament.state == "finished":
                await self.scorer.finish(tx, tournament)
            elif tournament.seeded:
                tournament = await self.settle_bracket(tx, tournament)
        await repo.save_tournament(tx.db, tournament)


async def unused_code(tx: Transaction, length: int) -> str:
    while await repo.public_code(tx.db, code := new_code(length)):
        pass
    return code
