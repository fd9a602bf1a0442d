"""What the server does with each request."""

import logging
from contextlib import nullcontext
from functools import partial
from typing import TYPE_CHECKING, Final, assert_never

from kabal_engine import Refusal, find_game
from kabal_protocol import PROTOCOL, requests
from kabal_protocol.messages import Message, Ok, Queued, Renamed, Welcome
from kabal_protocol.parts import Settings
from kabal_protocol.requests import Request
from kabal_server.accounts import players, tokens
from kabal_server.contests.lifecycle import end_run
from kabal_server.contests.repo import contest_by_id, live_run_of, own_run
from kabal_server.contests.starting import start_practice
from kabal_server.contests.views import finish_of
from kabal_server.core.events import Tell
from kabal_server.core.idempotency import Step, once
from kabal_server.core.ids import clean_code
from kabal_server.core.transaction import Act
from kabal_server.live import presence
from kabal_server.modes.challenges import challenge as challenges
from kabal_server.modes.dailies import daily as dailies
from kabal_server.modes.house_bots import seating as house
from kabal_server.modes.matchmaking import pairing as matchmaking
from kabal_server.modes.rooms import seating as rooms
from kabal_server.net.limits.addresses import HINT_COST, QUERY_COST
from kabal_server.profiles import export as own_data

from . import queries

if TYPE_CHECKING:
    from .session import Session

log = logging.getLogger("kabal")
_WITH_CODES: Final = (requests.Hello, requests.JoinRoom, requests.JoinChallenge, requests.Watch)
READS_ONLY: Final = requests.Query | requests.Sync | requests.GetHint | requests.Watch | requests.GetExport
CHANGES_OF_MIND: Final = (
    requests.Practice,
    requests.Queue,
    requests.RaceBot,
    requests.CreateRoom,
    requests.JoinRoom,
    requests.Leave,
    requests.PlayDaily,
    requests.CreateChallenge,
    requests.JoinChallenge,
)
"""These cancel a request that is still waiting for a deal."""


async def handle(session: "Session", request: Request, arrived_at: int) -> None:
    tries_a_code = isinstance(request, _WITH_CODES) and request.code is not None
    async with session.node.gate.guess(session.address) if tries_a_code else nullcontext():
        await _dispatch(session, request, arrived_at)


async def _dispatch(session: "Session", request: Request, arrived_at: int) -> None:
    node, change = session.node, partial(_change, session, request)
    if isinstance(request, requests.Hello):
        return await _greet(session, request)
    if isinstance(request, requests.Query):
        return session.send(await queries.answer(node, request, session.address, session.player_id or None), request)
    if not session.player_id:
        raise Refusal("hello_required", "Say 'hello' first, with a name or a token.")
    match request:
        case requests.MakeMove():
            await session.desk.move_in_turn(request, arrived_at)
        case requests.Ping():
            session.send(Ok(), request)
        case requests.Sync():
            await session.desk.show(request.run, request)
        case requests.PlayDaily():
            await change(partial(dailies.play_daily, game=find_game(request.game), date=request.date))
        case requests.CreateChallenge():
            await change(partial(challenges.create, game=find_game(request.game)))
        case requests.JoinChallenge():
            await change(partial(challenges.join, typed_code=request.code))
        case requests.Watch() if request.code is None:
            node.gallery.leave(session)
            session.send(Ok(), request)
        case requests.Watch():
            await node.gate.request(session.address, QUERY_COST)
            session.send(await node.gallery.enter(session, clean_code(request.code or "")), request)
        case requests.Practice():
            await change(partial(start_practice, game=find_game(request.game), deal=request.deal, undo=request.undo))
        case requests.Queue():
            await change(partial(_queue, request=request))
            await _refresh_ticket(session)
        case requests.RaceBot() if not node.has_bots:
            raise Refusal("no_bot", "This server has no bots of its own.")
        case requests.RaceBot():
            await change(partial(house.race_bot, game=find_game(request.game), level=request.level))
            node.hurry()
        case requests.GetHint():
            await node.gate.request(session.address, HINT_COST)
            session.send(await node.hints.for_run(await session.desk.practice_run(request.run)), request)
        case requests.CreateRoom():
            await change(partial(_create_room, request=request))
        case requests.JoinRoom():
            await change(partial(rooms.join, typed_code=request.code))
        case requests.Ready():
            await change(partial(rooms.set_ready, ready=request.ready))
        case requests.Rematch():
            await change(partial(rooms.set_ready, ready=True))
        case requests.Start():
            await change(rooms.start_early)
        case requests.Leave():
            await change(_leave)
        case requests.Resign():
            await change(partial(_resign, run_id=request.run))
        case requests.GetCode():
            await change(partial(tokens.make_code, purpose=request.purpose))
        case requests.GetDevices():
            session.send(await node.read(tokens.devices_of, session.player_id, session.device), request)
        case requests.Revoke():
            await change(partial(tokens.revoke, current=session.device, device=request.device))
        case requests.Rename():
            await change(partial(_rename, name=request.name))
        case requests.GetExport():
            async with node.gate.query(session.address):
                page = await node.read(
                    own_data.export, session.player_id, session.device, request.after, node.clock.wall_ms()
                )
            session.send(page, request)
        case requests.DeleteAccount():
            await change(partial(own_data.delete_account, confirm=request.confirm))
            session.socket.close("deleted")
        case _:
            assert_never(request)
    return None


async def _greet(session: "Session", hello: requests.Hello) -> None:
    if session.player_id:
        raise Refusal("already_greeted", "This connection has already said hello.")
    if hello.protocol != PROTOCOL:
        raise Refusal("unsupported_protocol", f"This server speaks protocol {PROTOCOL} only.")
    node = session.node
    if hello.token is None and hello.code is None:
        await node.gate.new_account(session.address)

    async def step(act: Act) -> tuple[presence.Arrival, str]:
        player_id, token = await tokens.identify(act, hello)
        return await presence.arrive(act, player_id, node.id), token

    arrival, token = await node.act(step)
    session.player_id, session.epoch, session.device = arrival.player.id, arrival.epoch, tokens.device_of(token)
    if (other := node.sessions.get(session.player_id)) and other.epoch > session.epoch:
        return session.dismiss(*presence.REPLACED)
    node.sessions[session.player_id] = session
    node.tickets.pop(session.player_id, None)
    if arrival.epoch == 1:
        log.info("New player %r (%s)", arrival.player.name, arrival.player.id)
    room = arrival.room.code if arrival.room else None
    session.send(
        Welcome(player=arrival.player, token=token, now=node.clock.wall_ms(), run=arrival.run_id, room=room),
        hello,
    )
    if arrival.room:
        session.send(arrival.room)
    if arrival.run_id:
        session.desk.started(arrival.run_id, new=False)
    if arrival.missed:
        session.send_missed(arrival.missed, arrival.heard_at)
    return None


async def _change(session: "Session", request: Request, step: Step) -> None:
    """Take a step for the player, and answer."""
    player_id = session.player_id

    async def take(act: Act) -> Message | str:
        await presence.check_control(act.db, player_id, session.epoch)
        answer = await once(act, player_id, session.epoch, request, step)
        # If the answer is also news for others, the player gets it only as their answer.
        for event in act.events:
            if isinstance(event, Tell) and event.message is answer and player_id in event.players:
                event.players.remove(player_id)
        return answer

    answer = await session.node.act(take)
    if isinstance(answer, str):
        await session.desk.show(answer, request)
    else:
        session.send(answer, request)


async def _rename(act: Act, player_id: str, name: str) -> Renamed:
    return Renamed(player=await players.rename(act.db, player_id, name))


async def _queue(act: Act, player_id: str, request: requests.Queue) -> Queued:
    game = find_game(request.game)
    await matchmaking.enter_queue(act, player_id, game)
    return Queued(game=game.id)


async def _refresh_ticket(session: "Session") -> None:
    node = session.node
    if ticket := await node.read(matchmaking.ticket_of, session.player_id, node.play_clock.now()):
        node.tickets[session.player_id] = ticket
        node.hurry()


async def _create_room(act: Act, player_id: str, request: requests.CreateRoom) -> Message:
    if await act.db.value("SELECT count(*) FROM rooms") >= act.settings.max_rooms:
        raise Refusal("server_full", "The server has as many rooms as it allows. Try a quick match.")
    settings = Settings(undo=request.undo, limit_ms=request.limit_ms, grace_ms=request.grace_ms)
    room = await rooms.open_room(
        act,
        "private",
        find_game(request.game),
        request.seats,
        request.deal or "winnable",
        settings,
        public=request.public,
    )
    await rooms.seat(act, room, player_id)
    return await rooms.settle(act, room)


async def _leave(act: Act, player_id: str) -> Ok:
    room, run = await rooms.room_of(act, player_id), await live_run_of(act.db, player_id)
    if room and run and (await contest_by_id(act.db, run.contest_id)).code == room.code:
        await end_run(act, run.id, "resigned")
    await rooms.step_out(act, player_id)
    return Ok()


async def _resign(act: Act, player_id: str, run_id: str) -> Message:
    run = await own_run(act.db, player_id, run_id)
    return await end_run(act, run.id, "resigned") or await finish_of(act.db, run.id)
