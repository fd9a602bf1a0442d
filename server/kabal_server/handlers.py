"""What the server does with each request."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING, Final, assert_never

from kabal_engine import Refusal, find_game
from kabal_protocol import PROTOCOL, encode, read_message, requests
from kabal_protocol.messages import Message, Ok, Queued, Welcome
from kabal_protocol.parts import Settings
from kabal_protocol.requests import Request

from . import accounts, boards, house, matchmaking, presence, rooms
from .act import Act
from .contests.ending import end_run
from .contests.showing import finish_of
from .contests.starting import start_practice
from .contests.stored import live_run_of, own_run
from .events import Tell
from .ids import digest

if TYPE_CHECKING:
    from .session import Session

Step = Callable[[Act, str], Awaitable[Message | str]]
"""Given the player's id. It returns its answer, or the id of a run to show."""

ANSWERS_KEPT_SECONDS: Final = 3600
CHANGES_OF_MIND: Final = (
    requests.Practice,
    requests.Queue,
    requests.RaceBot,
    requests.CreateRoom,
    requests.JoinRoom,
    requests.Leave,
)
"""These cancel a request that is still waiting for a deal."""


async def handle(session: "Session", request: Request, arrived_at: int) -> None:
    if isinstance(request, requests.Hello):
        return await _greet(session, request)
    if not session.player_id:
        raise Refusal("hello_required", "Say 'hello' first, with a name or a token.")
    node, change = session.node, partial(_change, session, request)
    match request:
        case requests.MakeMove():
            await session.desk.move_in_turn(request, arrived_at)
        case requests.Sync():
            await session.desk.show(request.run, request)
        case requests.GetLeaderboard():
            session.send(await node.read(boards.top, find_game(request.game), request.limit), request)
        case requests.Practice():
            await change(partial(start_practice, game=find_game(request.game), number=request.deal, undo=request.undo))
        case requests.Queue():
            await change(partial(_queue, request=request))
            await _refresh_ticket(session)
        case requests.RaceBot() if not node.has_bots:
            raise Refusal("no_bot", "This server has no bots of its own.")
        case requests.RaceBot():
            await change(partial(house.race_bot, game=find_game(request.game), level=request.level))
            node.hurry()
        case requests.GetHint():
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
            await change(rooms.shrink)
        case requests.Leave():
            await change(_leave)
        case requests.Resign():
            await change(partial(_resign, run_id=request.run))
        case _:
            assert_never(request)
    return None


async def _greet(session: "Session", hello: requests.Hello) -> None:
    if session.player_id:
        raise Refusal("already_greeted", "This connection has already said hello.")
    if hello.protocol != PROTOCOL:
        raise Refusal("unsupported_protocol", f"This server speaks protocol {PROTOCOL} only.")
    node = session.node

    async def step(act: Act) -> tuple[presence.Arrival, str]:
        player_id, token = await accounts.identify(act, hello)
        return await presence.arrive(act, player_id, node.id), token

    arrival, token = await node.act(step)
    session.player_id, session.epoch = arrival.player.id, arrival.epoch
    if (other := node.sessions.get(session.player_id)) and other.epoch > session.epoch:
        return session.dismiss(*presence.REPLACED)
    node.sessions[session.player_id] = session
    node.tickets.pop(session.player_id, None)
    room = arrival.room.code if arrival.room else None
    session.send(
        Welcome(player=arrival.player, token=token, now=node.clock.wall_ms(), run=arrival.run_id, room=room),
        hello,
    )
    if arrival.room:
        session.send(arrival.room)
    if arrival.run_id:
        session.desk.started(arrival.run_id)
    for contest_id in arrival.missed:
        session.desk.closed(contest_id)
    return None


async def _change(session: "Session", request: Request, step: Step) -> None:
    """Take a step for the player, once however often its `id` is sent, and answer."""
    player_id = session.player_id

    async def once(act: Act) -> Message | str:
        await presence.check_control(act, player_id, session.epoch)
        if request.id is None:
            return await step(act, player_id)
        # The whole request is the key, so that a client whose ids restart at 1 is not given old answers.
        # A place in the queue lasts only as long as its connection, and so does the memory of asking for it.
        connection = session.epoch if isinstance(request, requests.Queue) else ""
        key = {"player_id": player_id, "request": digest(f"{connection}{encode(request).decode()}")}
        kept = await act.db.value(
            "SELECT answer FROM answers WHERE player_id = :player_id AND request = :request", **key
        )
        if kept is not None:
            return read_message(kept) or Ok() if kept.startswith("{") else kept
        answer = await step(act, player_id)
        kept = answer if isinstance(answer, str) else encode(answer).decode()
        await act.db.insert("answers", **key, answer=kept, created_at=act.now)
        return answer

    async def answered_directly(act: Act) -> Message | str:
        answer = await once(act)
        act.events[:] = [
            Tell([player for player in event.players if player != player_id], event.message)
            if isinstance(event, Tell) and event.message is answer
            else event
            for event in act.events
        ]
        return answer

    answer = await session.node.act(answered_directly)
    if isinstance(answer, str):
        await session.desk.show(answer, request)
    else:
        session.send(answer, request)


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
    settings = Settings(undo=request.undo, limit_ms=request.limit_ms, grace_ms=request.grace_ms)
    room = await rooms.open_room(
        act, "private", find_game(request.game), request.seats, request.deal or "winnable", settings
    )
    await rooms.seat(act, room, player_id)
    return await rooms.settle(act, room)


async def _leave(act: Act, player_id: str) -> Ok:
    room, run = await rooms.room_of(act, player_id), await live_run_of(act.db, player_id)
    if room and run and run.contest_id == room.contest_id:
        await end_run(act, run.id, "resigned")
    await rooms.step_out(act, player_id)
    return Ok()


async def _resign(act: Act, player_id: str, run_id: str) -> Message:
    run = await own_run(act.db, player_id, run_id)
    return await end_run(act, run.id, "resigned") or await finish_of(act.db, run.id)
