"""Taking and leaving seats, and starting a room's race once everyone is ready."""

import secrets
from dataclasses import replace
from typing import Final, Literal

from kabal_engine import GAMES, MAX_DEAL, Game, Refusal
from kabal_engine.grade import Grade
from kabal_engine.refusal import quoted
from kabal_protocol import messages
from kabal_protocol.codes import read_code
from kabal_protocol.parts import RoomKind, Seat, Settings
from kabal_server.contests.contest import Contest
from kabal_server.contests.lifecycle import Contests
from kabal_server.contests.repo import contest_by_id, live_run_of
from kabal_server.core.events import WatchedChanged
from kabal_server.core.ids import new_code
from kabal_server.core.settings import ServerSettings
from kabal_server.core.transaction import Transaction
from kabal_server.deals.dealer import Dealer, NoDeal, Purpose, Secret
from kabal_server.live.repo import leave_queue
from kabal_server.rankings.ratings import may_be_rated

from . import repo
from .room import Room

CODE_LENGTH: Final = 6
TOUCH_SHARE: Final = 0.01
"""How exactly it is stored when a room was last used, as a share of the time after which it is idle."""


class Rooms:
    def __init__(self, contests: Contests, dealer: Dealer, settings: ServerSettings) -> None:
        self._contests, self._dealer, self._settings = contests, dealer, settings

    async def open(
        self,
        tx: Transaction,
        kind: RoomKind,
        game: Game,
        seats: int,
        deal: int | Literal["winnable", "any"],
        settings: Settings,
        *,
        public: bool,
        grade: Grade | None = None,
    ) -> Room:
        number, winnable = deal if isinstance(deal, int) else None, deal == "winnable"
        terms = {"winnable": winnable, "public": public, "grade": grade, **dict(settings)}
        room = Room(new_code(CODE_LENGTH), kind, game.id, seats, number, touched_at=tx.now, **terms)
        while not await repo.add_room(tx.db, room):
            room = replace(room, code=new_code(CODE_LENGTH))
        return room

    async def start_duel(self, tx: Transaction, kind: RoomKind, game: Game, players: list[str]) -> messages.Room:
        """Seat two players whom the server has matched, and start their race."""
        room = await self.open(tx, kind, game, len(players), "winnable", Settings(), public=True)
        for player_id in players:
            await self.seat(tx, room, player_id, ready=True)
        return await self.settle(tx, room)

    async def seat(self, tx: Transaction, room: Room, player_id: str, *, ready: bool = False) -> None:
        (player,) = await self._contests.check_free(tx.db, player_id)
        if player.queued:
            await leave_queue(tx.db, player_id)
        if player.seated:
            await self._unseat(tx, player_id, keep_room=True)
        await repo.add_seat(tx.db, room.code, player_id, ready=ready)
        room.seated.append(Seat(id=player_id, name=player.name, bot=player.bot, ready=ready, away=player.away))
        if room.private and not room.contest_id:
            tx.events.append(WatchedChanged(room.code))

    async def join(self, tx: Transaction, player_id: str, typed_code: str) -> messages.Room:
        room = await repo.find_room(tx.db, read_code(typed_code))
        if room and player_id in room.players:
            return room.shown()
        if room is None and len(code := read_code(typed_code)) == CODE_LENGTH and await repo.last_race_of(tx.db, code):
            raise Refusal.of("unknown_room.closed", code=code)
        if room is None or not room.private:
            raise Refusal.of("unknown_room", code=quoted(typed_code))
        guarded = room.controls.locked or room.controls.removed
        entry = await repo.door_entry(tx.db, room.code, player_id) if guarded else None
        if entry and entry.removed_at is not None:
            raise Refusal.of("removed", code=room.code)
        if room.controls.locked and not entry:
            raise Refusal.of("room_locked", code=room.code)
        if len(room.seated) >= room.seats:
            # A seat is kept for one who is away only while nobody else wants it.
            if not (absent := await repo.longest_away(tx.db, room.code, tx.later(-self._settings.away_seconds))):
                raise Refusal.of("room_full", seats=room.seats, code=room.code)
            await repo.delete_seat(tx.db, absent)
            del room.seated[room.players.index(absent)]
        await self.seat(tx, room, player_id)
        return await self.settle(tx, room)

    async def set_ready(self, tx: Transaction, player_id: str, *, ready: bool, revision: int | None) -> messages.Room:
        changed = await repo.set_ready(tx.db, player_id, ready=ready)
        room = (changed and await repo.find_room(tx.db, changed.code)) or await own_room(tx, player_id)
        if not changed or changed.playing:
            await self._contests.check_free(tx.db, player_id)
        if ready and revision not in (None, room.controls.revision):
            raise Refusal.of("settings_changed")
        if ready and not room.private and len(room.seated) < 2:
            raise Refusal.of("no_rival.left")
        return await self.settle(tx, room) if changed else room.shown()

    async def start_early(self, tx: Transaction, player_id: str, *, play: bool) -> messages.Room:
        """The host starts with those who are ready. The others keep their seats, for the next race."""
        room = await own_room(tx, player_id)
        if room.host.id != player_id:
            raise Refusal.of("not_host", host=room.host.name)
        await self._contests.check_free(tx.db, player_id)
        if room.racing:
            raise Refusal.of("race_in_progress")
        entrants = [seat for seat in room.seated if (play if seat.id == player_id else seat.ready and not seat.away)]
        if len(entrants) < 2:
            raise Refusal.of("no_rival.none_ready") if play else Refusal.of("no_rival.sitting_out")
        await self._start_race(tx, room, entrants)
        return await self.settle(tx, await own_room(tx, player_id))

    async def leave(self, tx: Transaction, player_id: str, *, resign: bool = True) -> None:
        """Step out, resigning the room's race if the player is in it."""
        room, run = await repo.room_of(tx.db, player_id), await live_run_of(tx.db, player_id)
        if room and run and (await contest_by_id(tx.db, run.contest_id)).code == room.code:
            if not resign:
                raise Refusal.of("run_in_progress", kind="race")
            await self._contests.end_run(tx, run.id, "resigned")
        await self.step_out(tx, player_id, keep_room=False)

    async def keep_for_duel(self, tx: Transaction, player_id: str, duel: Contest) -> bool:
        """False unless it is a duel of the match for which the player's seat is kept."""
        if not duel.code or await repo.match_of(tx.db, player_id) != duel.code:
            return False
        room = await own_room(tx, player_id)
        await repo.touch(tx.db, room.code, tx.later(self._settings.countdown) + duel.limit_ms)
        return True

    async def withdraw_rematch(self, tx: Transaction, player_id: str) -> None:
        room = await repo.room_of(tx.db, player_id)
        if room and room.contest_id and await repo.set_ready(tx.db, player_id, ready=False):
            await self.settle(tx, await own_room(tx, player_id))

    async def step_out(self, tx: Transaction, player_id: str, *, keep_room: bool = True) -> None:
        """Leave the queue and the room, whichever the player is in.

        An emptied private room is kept until it is idle, because its link may be on its way to friends.
        """
        await leave_queue(tx.db, player_id)
        await self._unseat(tx, player_id, keep_room=keep_room)

    async def _unseat(self, tx: Transaction, player_id: str, *, keep_room: bool) -> None:
        if (code := await repo.delete_seat(tx.db, player_id)) and (room := await repo.find_room(tx.db, code)):
            closes = not (await self.settle(tx, room)).players and not (keep_room and room.private)
            if closes:
                await repo.delete_room(tx.db, room.code)
            if closes or not room.contest_id:
                tx.events.append(WatchedChanged(room.code))

    async def settle(self, tx: Transaction, room: Room, *, also_tell: str | None = None) -> messages.Room:
        """After any change: start the race if everyone is ready, and show the room to those in it."""
        waiting = False
        try:
            if room.can_start:
                room = await self._start_race(tx, room, room.seated)
                room.seated[:] = [seat.model_copy(update={"racing": room.private}) for seat in room.seated]
        except NoDeal as none:
            if room.just_matched:
                raise  # They stay in the queue, where either can leave without stranding the other.
            waiting = True
            tx.tell(room.players, none.shortage.notice())
        if waiting != room.waiting:
            await repo.set_waiting(tx.db, room.code, waiting=waiting)
        if room.touched_at < tx.later(-self._settings.room_idle_seconds * TOUCH_SHARE):
            await repo.touch(tx.db, room.code, tx.now)
        shown, players = room.shown(), [it for it in room.players if it not in room.in_a_match]
        tx.tell([*players, also_tell] if also_tell else players, shown)
        return shown

    async def start_if_waiting(self, tx: Transaction, code: str) -> None:
        """Raises NoDeal if it must go on waiting."""
        if (room := await repo.find_room(tx.db, code)) and room.waiting:
            if room.can_start:
                await self._start_race(tx, room, room.seated)
            await self.settle(tx, await repo.find_room(tx.db, code) or room)

    async def _start_race(self, tx: Transaction, room: Room, seated: list[Seat]) -> Room:
        game, players, settings = GAMES[room.game], [seat.id for seat in seated], self._settings
        contest = await self._contests.start_race(
            tx,
            game,
            await self._next_deal(tx, room, players),
            room.settings,
            players,
            code=room.code,
            sets_records=room.sets_records,
            rated=not room.private and room.contest_id is None and await may_be_rated(tx, seated, settings),
        )
        # A room is not idle while its race may still be running.
        busy_until = tx.later(settings.countdown) + room.limit_ms
        controls = replace(room.controls, deal_named=False)
        room = replace(room, contest_id=contest.id, deal=contest.deal, touched_at=busy_until, controls=controls)
        await repo.save_start(tx.db, room)
        return room

    async def _next_deal(self, tx: Transaction, room: Room, players: list[str]) -> int | Secret:
        if room.winnable:
            purpose: Purpose = "quick" if room.kind == "quick" else "casual"
            return await self._dealer.deal(tx, GAMES[room.game], purpose, players, room.grade)
        if room.deal is None:
            return Secret(secrets.token_hex(32), line=None)
        if room.contest_id is None or room.controls.deal_named:
            return room.deal
        return (room.deal + secrets.randbelow(MAX_DEAL - 1)) % MAX_DEAL + 1


async def own_room(tx: Transaction, player_id: str) -> Room:
    if room := await repo.room_of(tx.db, player_id):
        return room
    raise Refusal.of("not_in_room")
