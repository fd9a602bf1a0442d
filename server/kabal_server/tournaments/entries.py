"""Joining a tournament, leaving it, sitting out, and offering a match."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Final

from kabal_engine import Refusal
from kabal_engine.refusal import quoted
from kabal_protocol.codes import read_code
from kabal_protocol.tournaments.log import Entry
from kabal_protocol.tournaments.parts import EntryStatus, TournamentSettings
from kabal_server.accounts.repo import is_bot
from kabal_server.contests.lifecycle import Contests
from kabal_server.contests.repo import live_run_of
from kabal_server.core.database import Db
from kabal_server.core.transaction import Hook, Transaction
from kabal_server.modes.rooms import repo as rooms_repo
from kabal_server.modes.rooms.matches import keep_seats_for_match

from . import bans_repo, repo, tables
from .choices import chosen
from .lifecycle import Tournaments
from .scoring import save
from .tournament import Member, Tournament

MOST_IN_BRACKET: Final = 512
MOST_AT_ONCE: Final = 20
"""Unfinished tournaments that one player may have made or entered. The server as a whole has no such limit."""
MATCH_BREAK_MS: Final = 5000


async def find_code(db: Db, typed_code: str) -> str:
    """The public one, by either of a tournament's codes."""
    if code := await repo.public_code(db, read_code(typed_code)):
        return code
    raise Refusal.of("unknown_tournament", code=quoted(typed_code))


async def find_tournament(db: Db, typed_code: str) -> Tournament:
    return await repo.tournament_by_code(db, await find_code(db, typed_code))


async def check_room_for_another(db: Db, player_id: str) -> None:
    if await repo.count_chosen(db, player_id) >= MOST_AT_ONCE:
        raise Refusal.of("server_full.own_tournaments", most=MOST_AT_ONCE)


async def _players_of_offer(db: Db, tournament: Tournament) -> list[str]:
    """Nobody, unless it is a match that has been offered and not answered."""
    members = await repo.members_of(db, tournament.code) if tournament.state == "open" else []
    return [it.player_id for it in members] if any(it.status == "invited" for it in members) else []


async def is_deserted(db: Db, code: str) -> bool:
    return not any(it.involved or it.raced for it in await repo.members_of(db, code))


class Entries:
    def __init__(self, tournaments: Tournaments, contests: Contests, most_entrants: int) -> None:
        self._tournaments, self._contests, self._scorer = tournaments, contests, tournaments.scorer
        self._most_entrants = most_entrants
        self.welcomes: list[Callable[[Db, Tournament, str], Awaitable[bool]]] = []
        """Other features' reasons to let a player join by the public code."""
        self.entering: Hook[[Tournament, str]] = Hook()
        """Given the player. Another feature may refuse them."""

    async def join(self, tx: Transaction, player_id: str, typed_code: str) -> str:
        tournament = await find_tournament(tx.db, typed_code)
        member = await repo.member(tx.db, tournament.code, player_id)
        if member and member.status in ("entered", "pending"):
            return tournament.code
        known = tournament.settings.listed or (member and (member.organiser or member.status))
        needs_welcome = not known and read_code(typed_code) != tournament.join_code
        if needs_welcome and not any([await welcomes(tx.db, tournament, player_id) for welcomes in self.welcomes]):
            raise Refusal.of("unknown_tournament.watch_only")
        await self._check_takes(tx, tournament, player_id, member)
        await self.entering.run(tx, tournament, player_id)
        insider = member is not None and (member.organiser or member.status == "invited")
        if tournament.settings.door == "locked" and not insider:
            raise Refusal.of("entry_closed.locked")
        let_in = (tournament.settings.door == "open" or insider) and not tournament.seeded
        await self.set_status(tx, tournament, player_id, "entered" if let_in else "pending")
        await save(tx, tournament)
        if member and member.status == "invited":
            rivals = [it.player_id for it in await repo.members_of(tx.db, tournament.code)]
            await keep_seats_for_match(tx, tournament.code, rivals)
            await self._tournaments.advance(tx, tournament.code)
        return tournament.code

    async def leave(self, tx: Transaction, player_id: str, typed_code: str) -> str:
        tournament = await find_tournament(tx.db, typed_code)
        member = await repo.member(tx.db, tournament.code, player_id)
        if tournament.state == "finished" or (member and member.status in ("withdrawn", "removed")):
            return tournament.code
        if member is None or member.status is None:
            raise Refusal.of("not_entered")
        offered = await _players_of_offer(tx.db, tournament)
        tournament = await self.take_out(tx, tournament, player_id, "withdrawn")
        if offered:
            await self._scorer.finish(tx, tournament)
        await save(tx, tournament)
        return tournament.code

    async def sit_out(self, tx: Transaction, player_id: str, typed_code: str, *, out: bool) -> str:
        tournament = await find_tournament(tx.db, typed_code)
        if not (member := await repo.member(tx.db, tournament.code, player_id)) or not member.entered:
            raise Refusal.of("not_entered")
        if out != bool(member.sitting_out) and tournament.state != "finished":
            # Coming back starts an arena's wait afresh, but must not put off a walkover.
            ready_at = max(tx.now, member.ready_at) if tournament.is_arena else member.ready_at
            await repo.update_members(tx.db, tournament.code, [player_id], sitting_out=out, ready_at=ready_at)
            await save(tx, tournament)
        return tournament.code

    async def offer_match(self, tx: Transaction, player_id: str, best_of: int) -> str:
        """A knockout of two with no organiser. It starts when the other joins, and lapses if they do not."""
        if not (room := await rooms_repo.room_of(tx.db, player_id)):
            raise Refusal.of("not_in_room")
        others = [seat.id for seat in await rooms_repo.seated_in(tx.db, room.code) if seat.id != player_id]
        if len(others) != 1:
            raise Refusal.of("no_rival.match")
        for code in await repo.unfinished_codes_of(tx.db, player_id):
            # A second press, or both offering at once, must not make a second match.
            if others[0] in await _players_of_offer(tx.db, await repo.tournament_by_code(tx.db, code)):
                return await self.join(tx, player_id, code)
        await check_room_for_another(tx.db, player_id)
        terms = {"best_of": best_of, "break_ms": MATCH_BREAK_MS, "starts": tx.wall, **dict(room.settings)}
        settings = TournamentSettings(format="knockout", games=[room.game], grade=room.grade, door="locked", **terms)
        tournament = await self._tournaments.create(tx, f"Best of {best_of}", chosen(settings, None, tx.wall), [])
        await self.set_status(tx, tournament, player_id, "entered")
        await self.set_status(tx, tournament, others[0], "invited")
        await save(tx, tournament)
        return tournament.code

    async def expel(self, tx: Transaction, player_id: str) -> None:
        """A banned or deleted player's results stay, so that the others' tables are whole.

        A tournament of theirs that nobody else has entered is called off.
        """
        codes = await repo.unfinished_codes_of(tx.db, player_id)
        await bans_repo.note_losses(tx.db, player_id, codes)
        for code in codes:
            if (member := await repo.member(tx.db, code, player_id)) and member.status:
                await self.leave(tx, player_id, code)
            if member and member.organiser:
                await repo.update_members(tx.db, code, [player_id], organiser=False)
                tournament = await repo.tournament_by_code(tx.db, code)
                await self._scorer.log(tx, tournament, Entry(action="drop_organiser", player=player_id))
                await save(tx, tournament)
                if not tournament.club and await is_deserted(tx.db, code):
                    await self._tournaments.call_off(tx, code)

    async def remove(self, tx: Transaction, code: str, player_id: str) -> None:
        """In the server's name, as an organiser could. A finished table is left as it is."""
        tournament, member = await repo.tournament_by_code(tx.db, code), await repo.member(tx.db, code, player_id)
        if tournament.state != "finished" and member and member.status not in (None, "removed"):
            await self._scorer.log(tx, tournament, Entry(action="remove", player=player_id))
            await save(tx, await self.take_out(tx, tournament, player_id, "removed"), urgent=True, also=player_id)

    async def set_status(self, tx: Transaction, tournament: Tournament, player_id: str, status: EntryStatus) -> None:
        await repo.ensure_member(tx.db, tournament.code, player_id)
        before = await repo.member(tx.db, tournament.code, player_id) if tournament.progress.rounds else None
        await repo.update_members(
            tx.db, tournament.code, [player_id], status=status, sitting_out=False, ready_at=tx.now
        )
        if before and not before.in_table and replace(before, status=status).in_table:
            await tables.count_newcomer(tx, tournament, before)

    async def take_out(
        self, tx: Transaction, tournament: Tournament, player_id: str, status: EntryStatus
    ) -> Tournament:
        """Ends their run in it, if they have one. Returns the tournament as that leaves it."""
        await self.set_status(tx, tournament, player_id, status)
        run = await live_run_of(tx.db, player_id)
        if not run or run.contest_id not in tournament.progress.live:
            return tournament
        await repo.save_tournament(tx.db, tournament)
        await self._contests.end_run(tx, run.id, "resigned" if status == "withdrawn" else "stopped")
        return await repo.tournament_by_code(tx.db, tournament.code)

    async def check_not_full(self, db: Db, tournament: Tournament, member: Member | None) -> None:
        most = self._most_entrants
        if tournament.settings.format == "knockout":
            most = min(most, MOST_IN_BRACKET)
        # Those who were turned away or left keep a row, so they are bounded too.
        crowded = member is None and await repo.count_members(db, tournament.code) >= 2 * most + 10
        if crowded or (not (member and member.in_table) and await repo.count_entrants(db, tournament.code) >= most):
            raise Refusal.of("entry_closed.full", most=most)

    async def _check_takes(
        self, tx: Transaction, tournament: Tournament, player_id: str, member: Member | None
    ) -> None:
        if member and member.status == "removed":
            raise Refusal.of("entry_closed.removed")
        if tournament.state == "finished":
            raise Refusal.of("entry_closed.finished")
        if tournament.seeded and tournament.settings.series_rounds:
            raise Refusal.of("entry_closed.knockout")
        if not tournament.settings.bots and await is_bot(tx.db, player_id):
            raise Refusal.of("entry_closed.bots")
        await self.check_not_full(tx.db, tournament, member)
        if not (member and member.involved):
            await check_room_for_another(tx.db, player_id)
