"""What only a room's host may do: remove a player, lock the door, hand the room over and change its settings."""

from dataclasses import replace

from kabal_engine import Refusal, find_game
from kabal_engine.refusal import quoted
from kabal_protocol import messages
from kabal_protocol.hosting import ChangeRoom
from kabal_protocol.parts import Seat
from kabal_server.core.events import WatchedChanged
from kabal_server.core.transaction import Transaction
from kabal_server.deals.dealer import check_gradable

from . import repo
from .room import Room
from .seating import Rooms, own_room


class Hosting:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms

    async def remove(self, tx: Transaction, host_id: str, player_id: str) -> messages.Room:
        """A race that they are in goes on, or a host could end the run of whoever is beating them."""
        room = await _hosted_room(tx, host_id)
        seat = _other_seat(room, host_id, player_id)
        if room.seated.index(seat) < room.seated.index(room.host):
            # Or a reload would be enough for the host to lose their room.
            raise Refusal.of("not_host.standing_in", name=seat.name)
        await repo.delete_seat(tx.db, player_id)
        await repo.save_controls(tx.db, room.code, room.controls)
        await repo.keep_out(tx.db, room.code, player_id, tx.now, untold=seat.away)
        tx.events.append(WatchedChanged(room.code))
        return await self._rooms.settle(tx, await own_room(tx, host_id), also_tell=player_id)

    async def readmit(self, tx: Transaction, host_id: str, player_id: str) -> messages.Room:
        room = await _hosted_room(tx, host_id)
        if not await repo.readmit(tx.db, room.code, player_id):
            raise Refusal.of("unknown_player.not_removed")
        return await self._rooms.settle(tx, await own_room(tx, host_id))

    async def lock(self, tx: Transaction, host_id: str, *, locked: bool) -> messages.Room:
        room = await _hosted_room(tx, host_id)
        if locked == room.controls.locked:
            return room.shown()
        room = replace(room, controls=replace(room.controls, locked=locked))
        await repo.save_controls(tx.db, room.code, room.controls)
        if locked:
            await repo.admit_only_the_seated(tx.db, room.code)
        return await self._rooms.settle(tx, room)

    async def hand_over(self, tx: Transaction, host_id: str, player_id: str) -> messages.Room:
        room = await _hosted_room(tx, host_id)
        if (seat := _other_seat(room, host_id, player_id)).away:
            raise Refusal.of("not_now.away", name=seat.name)
        await repo.swap_seats(tx.db, host_id, player_id)
        return await self._rooms.settle(tx, await own_room(tx, host_id))

    async def change(self, tx: Transaction, host_id: str, request: ChangeRoom) -> messages.Room:
        before = await _hosted_room(tx, host_id)
        if before.racing:
            raise Refusal.of("race_in_progress.settings")
        if (room := _changed(before, request)).seats < len(room.seated):
            raise Refusal.of("room_full.too_few_seats", seated=len(room.seated))
        if room == before:
            return room.shown()
        room = replace(room, controls=replace(room.controls, revision=room.controls.revision + 1))
        await repo.save_settings(tx.db, room)
        tx.events.append(WatchedChanged(room.code))
        return await self._rooms.settle(tx, await own_room(tx, host_id))


def _changed(room: Room, request: ChangeRoom) -> Room:
    check_gradable(request.deal, request.grade)
    room = replace(room, **request.model_dump(exclude={"id", "type", "game", "deal", "grade"}, exclude_none=True))
    if request.game is not None:
        room = replace(room, game=find_game(request.game).id)
    if request.deal is not None:
        number = request.deal if isinstance(request.deal, int) else None
        controls = replace(room.controls, deal_named=bool(number and room.contest_id))
        room = replace(room, deal=number, winnable=request.deal == "winnable", controls=controls)
    if request.grade is not None and request.grade != "any":
        controls = replace(room.controls, deal_named=False)
        return replace(room, grade=request.grade, deal=None, winnable=True, controls=controls)
    return replace(room, grade=None) if request.grade == "any" or not room.winnable else room


async def _hosted_room(tx: Transaction, player_id: str) -> Room:
    if not (room := await own_room(tx, player_id)).private:
        raise Refusal.of("not_host.matched")
    if room.host.id != player_id:
        raise Refusal.of("not_host.controls", host=room.host.name)
    return room


def _other_seat(room: Room, host_id: str, player_id: str) -> Seat:
    if player_id == host_id:
        raise Refusal.of("unknown_player.yourself")
    if seat := next((seat for seat in room.seated if seat.id == player_id), None):
        return seat
    raise Refusal.of("unknown_player.not_seated", who=quoted(player_id))
