"""Rooms: the players who will race each other, and the terms.

A quick match is a room too, opened by the server, so that every race starts and is rematched in one way.
"""

import secrets
from dataclasses import asdict, dataclass, replace
from typing import Final, Literal

from kabal_engine import GAMES, MAX_DEAL, Game, Refusal, Undo
from kabal_engine.refusal import quoted
from kabal_protocol import messages
from kabal_protocol.parts import RoomKind, Seat, Settings
from kabal_server.contests.starting import check_free, open_contest, start_run
from kabal_server.core.events import WatchedChanged
from kabal_server.core.ids import clean_code, new_code
from kabal_server.core.transaction import Act
from kabal_server.deals.dealer import NoDeal, Secret
from kabal_server.rankings.ratings import may_be_rated
from kabal_server.store import Db

CODE_LENGTH: Final = 6


@dataclass(frozen=True, slots=True)
class Room:
    code: str
    kind: RoomKind
    game: str
    seats: int
    deal: int | None
    undo: Undo
    limit_ms: int
    grace_ms: int
    touched_at: int
    winnable: bool
    public: bool
    waiting: bool = False
    contest_id: str | None = None

    @property
    def settings(self) -> Settings:
        return Settings(undo=self.undo, limit_ms=self.limit_ms, grace_ms=self.grace_ms)

    def starts_with(self, seated: list[Seat]) -> bool:
        """The first race waits for every seat; a rematch needs only those who stayed."""
        needed = 2 if self.contest_id else self.seats
        return len(seated) >= needed and all(seat.ready and not seat.away for seat in seated)

    def shown(self, seated: list[Seat]) -> messages.Room:
        return messages.Room(
            code=self.code,
            kind=self.kind,
            game=self.game,
            seats=self.seats,
            deal=self.deal,
            winnable=self.winnable,
            settings=self.settings,
            host=seated[0].id if seated else None,
            contest=self.contest_id,
            players=seated,
        )


async def open_room(
    act: Act,
    kind: RoomKind,
    game: Game,
    seats: int,
    deal: int | Literal["winnable", "any"],
    settings: Settings,
    *,
    public: bool,
) -> Room:
    while await find(act.db, code := new_code(CODE_LENGTH)):
        pass
    number = deal if isinstance(deal, int) else None
    room = Room(
        code,
        kind,
        game.id,
        seats,
        number,
        touched_at=act.now,
        winnable=deal == "winnable",
        public=public,
        **dict(settings),
    )
    await act.db.insert("rooms", **asdict(room))
    return room


async def seat(act: Act, room: Room, player_id: str, *, ready: bool = False) -> None:
    await check_free(act, player_id)
    await step_out(act, player_id)
    await act.db.run(
        """INSERT INTO seats (player_id, code, ready, place)
        VALUES (:player, :code, :ready, (SELECT coalesce(max(place), 0) + 1 FROM seats WHERE code = :code))""",
        player=player_id,
        code=room.code,
        ready=ready,
    )


async def join(act: Act, player_id: str, typed_code: str) -> messages.Room:
    room = await find(act.db, clean_code(typed_code))
    seated = await seated_in(act.db, room) if room else []
    if room and any(seat.id == player_id for seat in seated):
        return room.shown(seated)
    if room is None or room.kind != "private":
        raise Refusal("unknown_room", f"No room has the code {quoted(typed_code)}. Check it with whoever sent it.")
    if len(seated) >= room.seats:
        raise Refusal("room_full", f"All {room.seats} seats in room {room.code} are taken.")
    await seat(act, room, player_id)
    return await settle(act, room)


async def set_ready(act: Act, player_id: str, ready: bool) -> messages.Room:
    room = await _own_room(act, player_id)
    await check_free(act, player_id)
    if room.kind != "private" and len(await seated_in(act.db, room)) < 2:
        raise Refusal("no_rival", "Your rival has left, so there can be no rematch.")
    await act.db.run("UPDATE seats SET ready = :ready WHERE player_id = :player", player=player_id, ready=ready)
    return await settle(act, room)


async def start_early(act: Act, player_id: str) -> messages.Room:
    """The host starts with those who are ready. The others keep their seats, for the next race."""
    room = await _own_room(act, player_id)
    seated = await seated_in(act.db, room)
    if seated[0].id != player_id:
        raise Refusal("not_host", f"Only the host, {seated[0].name}, can start the race.")
    await check_free(act, player_id)
    entrants = [seat for seat in seated if seat.id == player_id or (seat.ready and not seat.away)]
    if len(entrants) < 2:
        raise Refusal("no_rival", "A race needs at least two players, and nobody else is ready.")
    return await settle(act, await _start_race(act, room, entrants))


async def step_out(act: Act, player_id: str, *, keep_room: bool = False) -> None:
    """Leave the queue and the room, whichever the player is in."""
    await act.db.run("UPDATE players SET queued = NULL WHERE id = :id AND queued IS NOT NULL", id=player_id)
    if room := await room_of(act, player_id):
        await act.db.run("DELETE FROM seats WHERE player_id = :player", player=player_id)
        if not (await settle(act, room)).players and not (keep_room and room.kind == "private"):
            await act.db.run("DELETE FROM rooms WHERE code = :code", code=room.code)


async def expire(act: Act, code: str) -> None:
    room = await find(act.db, code)
    if room is None or room.touched_at > act.later(-act.settings.room_idle_seconds):
        return
    players = await act.db.column("DELETE FROM seats WHERE code = :code RETURNING player_id", code=code)
    await act.db.run("DELETE FROM rooms WHERE code = :code", code=code)
    act.tell(players, room.shown([]))


async def retry_start(act: Act, code: str) -> None:
    """Start a room that was waiting for a deal. If it must go on waiting, there is no news."""
    room = await find(act.db, code)
    if room and room.waiting and (await settle(act, room)).contest == room.contest_id:
        act.events.clear()


async def settle(act: Act, room: Room) -> messages.Room:
    """After any change: start the race if everyone is ready, and show the room to those in it."""
    seated = await seated_in(act.db, room)
    waiting = False
    try:
        if room.starts_with(seated):
            room = await _start_race(act, room, seated)
    except NoDeal as none:
        if room.kind == "quick" and room.contest_id is None:
            raise  # They stay in the queue, where either can leave without stranding the other.
        waiting = True
        act.tell([seat.id for seat in seated], none.notice)
    if waiting != room.waiting:
        await act.db.run("UPDATE rooms SET waiting = :it WHERE code = :code", code=room.code, it=waiting)
    await act.db.run(
        "UPDATE rooms SET touched_at = :now WHERE code = :code AND touched_at < :now",
        code=room.code,
        now=act.now,
    )
    shown = room.shown(seated)
    act.tell([seat.id for seat in seated], shown)
    return shown


async def room_of(act: Act, player_id: str) -> Room | None:
    code = await act.db.value("SELECT code FROM seats WHERE player_id = :player", player=player_id)
    return await find(act.db, code) if code else None


async def _start_race(act: Act, room: Room, seated: list[Seat]) -> Room:
    game, deal = GAMES[room.game], await _next_deal(act, room, seated)
    sets_records = room.winnable and room.settings == Settings()
    rated = room.kind == "quick" and room.contest_id is None and await may_be_rated(act, seated)
    terms = {"sets_records": sets_records, "rated": rated, "code": room.code}
    contest = await open_contest(act, "race", game, deal, room.settings, **terms)
    act.events.append(WatchedChanged(room.code))
    starts_at = act.later(act.settings.countdown)
    for entrant in seated:
        await start_run(act, contest, entrant.id, starts_at)
    await act.db.run("UPDATE seats SET ready = FALSE WHERE code = :code", code=room.code)
    await act.db.run(
        "UPDATE rooms SET contest_id = :contest, deal = :deal, touched_at = :ends WHERE code = :code",
        code=room.code,
        contest=contest.id,
        deal=contest.deal,
        # A room is not idle while its race may still be running.
        ends=starts_at + room.limit_ms,
    )
    return replace(room, contest_id=contest.id, deal=contest.deal)


async def _next_deal(act: Act, room: Room, seated: list[Seat]) -> int | Secret:
    if room.winnable:
        players = [seat.id for seat in seated]
        return await act.dealer.deal(act, GAMES[room.game], "quick" if room.kind == "quick" else "casual", players)
    if room.deal is None:
        return Secret(secrets.token_hex(32), line=None)
    if room.contest_id is None:
        return room.deal
    return (room.deal + secrets.randbelow(MAX_DEAL - 1)) % MAX_DEAL + 1


async def _own_room(act: Act, player_id: str) -> Room:
    if room := await room_of(act, player_id):
        return room
    raise Refusal("not_in_room", "You are not in a room. Create one, or join one by its code.")


async def find(db: Db, code: str) -> Room | None:
    await db.lock(code)
    row = await db.one("SELECT * FROM rooms WHERE code = :code", code=code)
    return Room(**row) if row else None


async def seated_in(db: Db, room: Room) -> list[Seat]:
    rows = await db.all(
        """SELECT id, name, bot, ready, node IS NULL AS away FROM seats JOIN players ON id = player_id
        WHERE code = :code ORDER BY place""",
        code=room.code,
    )
    return [Seat(**row) for row in rows]
