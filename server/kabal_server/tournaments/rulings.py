"""What an organiser can do. Each ruling goes into the log, and the table follows in the same transaction."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Final

from kabal_engine import Refusal
from kabal_engine.refusal import quoted
from kabal_protocol.tournaments.formats.knockout import rounds_for
from kabal_protocol.tournaments.log import Entry
from kabal_protocol.tournaments.parts import Action
from kabal_protocol.tournaments.requests import Direct
from kabal_protocol.tournaments.scoresheet import Scoresheet
from kabal_server.accounts.names import clean_line, clean_title
from kabal_server.accounts.players import find_player
from kabal_server.contests.contest import Run
from kabal_server.contests.repo import run_by_id
from kabal_server.core.transaction import Hook, Transaction

from . import log_repo, repo, tables
from .choices import check_changeable, chosen
from .entries import Entries, find_tournament
from .held_runs import wait_afresh
from .lifecycle import JOIN_CODE_LENGTH, Tournaments, unused_code
from .referrals import counts
from .scoring import save
from .tournament import Member, Tournament
from .undoing import check_nothing_undone, undone

MOST_ORGANISERS: Final = 10
_AFTER_THE_FINISH: Final = {"notice", "void_round", "replay_round", "strike", "restore", "remove", "admit"}
_ABOUT_ORGANISERS: Final = {"add_organiser", "drop_organiser", "hand_over"}


@dataclass(slots=True)
class _Ruling:
    """One being made. A step fills in its log entry."""

    tx: Transaction
    tournament: Tournament
    request: Direct
    entry: Entry

    def needs(self, field: str, value: str | None) -> str:
        if not value:
            raise Refusal.of("bad_tournament.needs", action=self.request.action, field=field)
        return value


class Rulings:
    def __init__(self, tournaments: Tournaments, entries: Entries) -> None:
        self._tournaments, self._entries, self._scorer = tournaments, entries, tournaments.scorer
        self.directing: Hook[[Tournament]] = Hook()
        """Run before it is asked whether the player is an organiser."""
        self._steps: dict[Action, Callable[[_Ruling], Awaitable[None]]] = {
            "start_round": self._start_round,
            "pause": self._pause,
            "resume": self._resume,
            "finish": self._finish,
            "set": self._set,
            "notice": self._notice,
            "admit": self._admit,
            "remove": self._remove,
            "abort_round": self._abort_round,
            "void_round": self._void_round,
            "replay_round": self._void_round,
            "strike": self._judge_run,
            "restore": self._judge_run,
            "add_organiser": self._add_organiser,
            "hand_over": self._add_organiser,
            "drop_organiser": self._drop_organiser,
            "new_join_code": self._new_join_code,
        }

    async def direct(self, tx: Transaction, player_id: str, request: Direct) -> str:
        tournament = await find_tournament(tx.db, request.code)
        await self.directing.run(tx, tournament)
        if not (member := await repo.member(tx.db, tournament.code, player_id)) or not member.organiser:
            raise Refusal.of("not_organiser")
        if tournament.club and request.action in _ABOUT_ORGANISERS:
            raise Refusal.of("bad_tournament.club_organisers")
        if tournament.state == "finished" and request.action not in _AFTER_THE_FINISH | _ABOUT_ORGANISERS:
            raise Refusal.of("not_now.finished")
        # A finish is let through, for it cannot be made twice.
        if request.action != "finish" and not await log_repo.takes_rulings(tx.db, tournament.code):
            raise Refusal.of("server_full.rulings", most=log_repo.MOST_RULINGS)
        entry = Entry(action=request.action, by=player_id, reason=clean_line(request.reason or "") or None)
        ruling = _Ruling(tx, tournament, request, entry)
        await self._steps[request.action](ruling)
        if not entry.number:
            await self._scorer.log(tx, ruling.tournament, entry)
        await self._tournaments.go_on(tx, ruling.tournament)
        await save(tx, ruling.tournament, urgent=True, also=entry.player)
        return tournament.code

    async def _start_round(self, ruling: _Ruling) -> None:
        tx, tournament = ruling.tx, ruling.tournament
        if tournament.state == "paused":
            raise Refusal.of("not_now.paused")
        if tournament.state == "running" and (tournament.runs_itself or tournament.progress.live):
            raise Refusal.of("not_now.by_itself" if tournament.runs_itself else "not_now.round_live")
        entered = sum(it.entered for it in await repo.members_of(tx.db, tournament.code))
        if entered < 2 and not tournament.is_arena:
            raise Refusal.of("no_rival.entrants")
        if tournament.state == "open":
            self._tournaments.begin(tx, tournament)
        else:
            tournament.next_at = tx.now
        ruling.entry.round = tournament.progress.next_round

    async def _pause(self, ruling: _Ruling) -> None:
        if ruling.tournament.state != "running":
            raise Refusal.of("not_now.not_running")
        ruling.tournament.state, ruling.tournament.paused_at = "paused", ruling.tx.now

    async def _resume(self, ruling: _Ruling) -> None:
        """An arena gets back the time that it lost, and a break starts again."""
        tx, tournament = ruling.tx, ruling.tournament
        if tournament.paused_at is None:
            raise Refusal.of("not_now.not_paused")
        if tournament.ends_at is not None:
            tournament.ends_at += tx.now - tournament.paused_at
        after_break = tx.now + tournament.settings.break_ms
        if tournament.next_at is not None:
            tournament.next_at = after_break
        await repo.update_members(tx.db, tournament.code, tournament.progress.seeds or [], ready_at=after_break)
        await wait_afresh(tx, tournament)
        tournament.state, tournament.paused_at = "running", None

    async def _finish(self, ruling: _Ruling) -> None:
        """With the table as it stands. An arena's duels are played out first."""
        tx, tournament = ruling.tx, ruling.tournament
        if tournament.is_arena and (tournament.ends_at or 0) > (now := tournament.paused_at or tx.now):
            tournament.ends_at = now
            return
        if tournament.progress.live:
            raise Refusal.of("not_now.racing")
        await self._scorer.log(tx, tournament, ruling.entry)
        await self._scorer.finish(tx, tournament)

    async def _set(self, ruling: _Ruling) -> None:
        tx, tournament, request = ruling.tx, ruling.tournament, ruling.request
        old, settings = tournament.settings, chosen(tournament.settings, request.settings, tx.wall)
        name = tournament.name if request.name is None else clean_title(request.name)
        deals = tournament.deals if not request.settings or request.settings.deals is None else request.settings.deals
        changed = [field for field, value in settings if value != getattr(old, field) and field != "numbered"]
        changed += ["name"] * (name != tournament.name) + ["deals"] * (deals != tournament.deals)
        if not changed:
            raise Refusal.of("bad_tournament.no_change")
        check_changeable(tournament, settings, changed)
        settings.numbered |= old.numbered and bool(tournament.progress.rounds)
        tournament.settings, tournament.name, tournament.deals = settings, name, deals
        if tournament.ends_at is not None:
            tournament.ends_at += settings.duration_ms - old.duration_ms
        between_rounds = tournament.progress.rounds and not (tournament.progress.live or tournament.runs_itself)
        if between_rounds and {"timed", "break_ms"}.intersection(changed):
            tournament.next_at = tx.now + settings.break_ms if settings.timed else None
        ruling.entry.settings, ruling.entry.changed = settings, changed
        await self._scorer.log(tx, tournament, ruling.entry)
        if not tournament.runs_itself and {"rounds", "drop", "qualifiers"}.intersection(changed):
            await tables.follow(tx, tournament, [ruling.entry])

    async def _notice(self, ruling: _Ruling) -> None:
        ruling.entry.reason = ruling.needs("text", clean_line(ruling.request.text or ""))

    async def _admit(self, ruling: _Ruling) -> None:
        """Only one who has asked, for an entrant is taken from whatever else they are doing."""
        tx, tournament, member = ruling.tx, ruling.tournament, await self._member(ruling)
        if member.status != "removed" and (member.status != "pending" or tournament.state == "finished"):
            raise Refusal.of("not_entered.not_waiting", name=member.name)
        if not member.raced:  # One who has results can always have them back.
            await self._entries.check_not_full(tx.db, tournament, member)
        await self._entries.set_status(tx, tournament, member.player_id, "entered")
        seeds = tournament.progress.seeds
        if seeds is not None and not tournament.settings.series_rounds and member.player_id not in seeds:
            if len(seeds) == 2 ** rounds_for(len(seeds)):
                raise Refusal.of("not_now.no_bye")
            await repo.update_members(tx.db, tournament.code, [member.player_id], raced=True)
            await self._change_results(ruling, Entry(action="seeded", players=[*seeds, member.player_id]))
        elif member.status == "removed" or tournament.progress.held_until:
            await self._change_results(ruling)

    async def _remove(self, ruling: _Ruling) -> None:
        member = await self._member(ruling)
        if member.status in (None, "removed"):
            raise Refusal.of("not_entered.named", name=member.name)
        was_finished = ruling.tournament.state == "finished"
        await self._scorer.log(ruling.tx, ruling.tournament, ruling.entry)
        ruling.tournament = await self._entries.take_out(ruling.tx, ruling.tournament, member.player_id, "removed")
        if was_finished:
            await self._scorer.finish(ruling.tx, ruling.tournament)

    async def _abort_round(self, ruling: _Ruling) -> None:
        """Stop the races that are under way. They score nothing, and a series or a bracket plays them again."""
        tx, tournament = ruling.tx, ruling.tournament
        if not (live := list(tournament.progress.live)):
            raise Refusal.of("not_now.no_race")
        ruling.entry.round = tournament.progress.round
        ruling.entry.contests = live if tournament.runs_itself else []
        await self._scorer.log(tx, tournament, ruling.entry)
        ruling.tournament = await self._tournaments.stop_races(tx, tournament, live)

    async def _void_round(self, ruling: _Ruling) -> None:
        tx, tournament, request, entry = ruling.tx, ruling.tournament, ruling.request, ruling.entry
        entry.round = request.round or tournament.progress.round
        in_series = entry.round <= tournament.settings.series_rounds
        if tournament.is_arena or (request.run and not in_series):
            entry.contests = stopped = [(await self._run(ruling, ended=False)).contest_id]
        else:
            self._check_round(tournament, entry.round, replay=request.action == "replay_round")
            stopped = [contest for contest, number in tournament.progress.live.items() if number == entry.round]
        replay = request.action == "replay_round" and in_series
        if replay and tournament.state == "finished":
            await self._scorer.reopen(tx, tournament)
        await self._change_results(ruling)
        ruling.tournament = await self._tournaments.stop_races(tx, ruling.tournament, stopped)
        if replay and set(ruling.tournament.progress.live) <= set(stopped):
            ruling.tournament.next_at = tx.now

    def _check_round(self, tournament: Tournament, number: int, *, replay: bool) -> None:
        status = next((it.status for it in tournament.progress.rounds if it.round == number), None)
        if status is None and not (
            tournament.seeded and tournament.settings.series_rounds < number <= tournament.progress.round
        ):
            raise Refusal.of("not_now.no_such_round", round=number)
        if status and replay and tournament.seeded:
            raise Refusal.of("not_now.seeded")
        if status == "void" and not replay:
            raise Refusal.of("not_now.void", round=number)

    async def _judge_run(self, ruling: _Ruling) -> None:
        """It changes this tournament's table alone. The server's boards are the operator's."""
        entry, run = ruling.entry, await self._run(ruling, ended=True)
        if run.player_id == entry.by:
            raise Refusal.of("own_case")
        ruling.needs("reason", entry.reason)
        db, code = ruling.tx.db, ruling.tournament.code
        struck = run.id in Scoresheet(await log_repo.about(db, code, [run.id])).struck
        if entry.action == "restore" and (not struck or run.status == "struck"):
            raise Refusal.of("not_now.struck_by_operator" if struck else "not_now.not_struck")
        entry.run, entry.player = run.id, run.player_id
        (start,) = await log_repo.starts_of(db, [run.contest_id])
        matches = await tables.rescore(ruling.tx, ruling.tournament) if start.slot is not None else []
        entry.round, entry.no_effect = start.round, not await counts(db, ruling.tournament, start, matches) or None
        await self._change_results(ruling)

    async def _add_organiser(self, ruling: _Ruling) -> None:
        tx, code, entry = ruling.tx, ruling.tournament.code, ruling.entry
        entry.player = await self._player(ruling)
        organisers = await repo.organisers_of(tx.db, code)
        if entry.player == entry.by or (entry.player in organisers and entry.action == "add_organiser"):
            raise Refusal.of("bad_tournament.no_change")
        if len(organisers) >= MOST_ORGANISERS and entry.action == "add_organiser":
            raise Refusal.of("server_full.organisers", most=MOST_ORGANISERS)
        await repo.ensure_member(tx.db, code, entry.player)
        await repo.update_members(tx.db, code, [entry.player], organiser=True)
        if entry.action == "hand_over":
            await repo.update_members(tx.db, code, [entry.by or ""], organiser=False)

    async def _drop_organiser(self, ruling: _Ruling) -> None:
        tx, code, member = ruling.tx, ruling.tournament.code, await self._member(ruling)
        if not member.organiser:
            raise Refusal.of("bad_tournament.no_change")
        if len(await repo.organisers_of(tx.db, code)) == 1:
            raise Refusal.of("not_now.last_organiser")
        await repo.update_members(tx.db, code, [member.player_id], organiser=False)

    async def _new_join_code(self, ruling: _Ruling) -> None:
        ruling.tournament.join_code = await unused_code(ruling.tx, JOIN_CODE_LENGTH)

    async def _change_results(self, ruling: _Ruling, *further: Entry) -> None:
        """Log it and rescore. If that undoes part of a bracket, it must have been confirmed."""
        tx, tournament = ruling.tx, ruling.tournament
        before = await tables.rescore(tx, tournament) if tournament.seeded else None
        for entry in (ruling.entry, *further):
            await self._scorer.log(tx, tournament, entry)
        after = await tables.follow(tx, tournament, [ruling.entry])
        if before is not None and before != after:
            if not ruling.request.confirm:
                names = {it.player_id: it.name for it in await repo.members_of(tx.db, tournament.code)}
                check_nothing_undone(undone(tournament, before, after, names))
            # One that was ended early is not started again by a ruling on a run.
            may_reopen = not ruling.entry.run or all(match.winner for match in before[-1:])
            ruling.tournament = await self._tournaments.settle_bracket(tx, tournament, may_reopen=may_reopen)
        if ruling.tournament.state == "finished":
            await self._scorer.finish(tx, ruling.tournament)

    async def _player(self, ruling: _Ruling) -> str:
        return (await find_player(ruling.tx.db, ruling.needs("player", ruling.request.player))).id

    async def _member(self, ruling: _Ruling) -> Member:
        db, code, named = ruling.tx.db, ruling.tournament.code, ruling.request.player or ""
        if not (
            member := await repo.member(db, code, named) or await repo.member(db, code, await self._player(ruling))
        ):
            raise Refusal.of("not_entered.named", name=quoted(named))
        ruling.entry.player = member.player_id
        return member

    async def _run(self, ruling: _Ruling, *, ended: bool) -> Run:
        db, run_id = ruling.tx.db, ruling.needs("run", ruling.request.run)
        run = await run_by_id(db, run_id)
        if not run or (ended and not run.outcome) or await repo.tournament_of_run(db, run_id) != ruling.tournament.code:
            raise Refusal.of("unknown_run.in_tournament", run=quoted(run_id))
        return run
