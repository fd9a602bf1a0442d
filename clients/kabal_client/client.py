"""One player's view of a server, and everything that they can ask of it."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Generic, Literal, TypeVar, cast

from pydantic import ValidationError

from kabal_engine import Move, Refusal, Undo, read_move
from kabal_engine.grade import Grade
from kabal_protocol import PROTOCOL, messages, requests
from kabal_protocol.codec import describe
from kabal_protocol.parts import Control, Level, Player, Settings
from kabal_protocol.stats import Calendar, GetCalendar, GetPlacing, GetStats, Placing, Stats

from .account import Account
from .address import DEFAULT_SERVER, server_url
from .api import Api
from .clubs import Clubs
from .connection import Connection
from .deal_checker import DealChecker
from .fairness import Locker, MemoryLocker
from .host import Host
from .link import Dial, dial
from .lobby import Lobby
from .memory import MemorySaver, MemoryStore
from .moderation import Moderation
from .notices import Notice
from .run import Run
from .state import PlayerState
from .tournaments import Tournaments

T = TypeVar("T")
M = TypeVar("M", bound=messages.BaseMessage)
Listener = Callable[[Notice], object]


@asynccontextmanager
async def connect(
    server: str = DEFAULT_SERVER,
    *,
    name: str | None = None,
    token: str | None = None,
    code: str | None = None,
    bot: bool = False,
    listener: Listener | None = None,
    locker: Locker | None = None,
    dial: Dial = dial,
    control: Control = "take",
    memory: MemoryStore | None = None,
    key: str | None = None,
    invitation: str | None = None,
    installation: str | None = None,
) -> AsyncIterator["Client"]:
    """Connect as a new player called `name`, or return with `token` or a link or recovery `code`. Raises Refusal.

    A code works once. To be able to try again after a crash, store a long random `key` first, and pass it each time.
    With `control="none"` the client only looks, and with `"if_free"` it does so if another connection has control.
    `memory` keeps unanswered moves for the next time that the program runs.
    A new player of an invitation-only server needs an `invitation`.
    `installation` is random text that names this device, whichever account is using it.
    """
    key = key or secrets.token_hex(16)
    try:
        hello = requests.Hello(
            protocol=PROTOCOL,
            name=name,
            token=token,
            code=code,
            bot=bot,
            key=key,
            control=control,
            invitation=invitation,
            installation=installation,
        )
    except ValidationError as error:
        raise Refusal.of("bad_name.in_hello", fault=describe(error)) from None
    client = Client(server_url(server), hello, locker or MemoryLocker(), dial, memory)
    if listener:
        client.listen(listener)
    await client.connection.open()
    try:
        yield client
    finally:
        await client.close()


class _StateField(Generic[T]):
    """An attribute of a client that is the field of the same name in its `state`."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, client: "Client | None", owner: type) -> T:
        return cast(T, getattr(client.state, self._name) if client else self)

    def __set__(self, client: "Client", value: T) -> None:
        setattr(client.state, self._name, value)


class Client:
    """Every method that asks the server raises Refusal if it says no."""

    player: Player
    token: str
    room = _StateField[messages.Room | None]()
    queued = _StateField[str | None]()
    countdown = _StateField[messages.Countdown | None]()
    run = _StateField[Run | None]()
    watched = _StateField[messages.ContestState | None]()

    def __init__(
        self, server: str, hello: requests.Hello, locker: Locker, dial: Dial, memory: MemoryStore | None = None
    ) -> None:
        self.server = server
        self.api = Api(server)
        self.account = Account(self)
        self.moderation = Moderation(self, self._send)
        self.host = Host(self)
        """What we can do as the host of a room."""
        self.tournaments = Tournaments(self)
        self.clubs = Clubs(self)
        self.lobby = Lobby(self, self._start)
        self.state: PlayerState = PlayerState(self._send, self._save_soon)
        """Where the player stands: the `phase`, and the `actions` open in it."""
        self.connection: Connection = Connection(server, hello, dial, self.state, self._on_notice)
        self._listeners: list[Listener] = []
        self._deal_checker = DealChecker(locker)
        self._saver = MemorySaver(self.state, memory) if memory else None

    async def close(self) -> None:
        self.save()  # First too, for closing may be interrupted.
        await self.connection.close()
        self.save()

    def save(self) -> None:
        """Write now whatever must outlive the program. Call it before an exit that skips `close`."""
        self._deal_checker.keep(self.state.open_runs.values())
        if self._saver:
            self._saver.save()

    @property
    def resuming(self) -> bool:
        """Whether the server has a live run of ours that it has yet to show us."""
        return self.state.promised_run is not None

    @property
    def deserted(self) -> bool:
        """Whether there is nobody left to wait for."""
        return self.state.deserted

    @property
    def racing(self) -> Run | None:
        return run if (run := self.state.live_run) and run.kind == "race" else None

    def listen(self, listener: Listener) -> Callable[[], None]:
        """Have every notice, once the client has taken it in. Returns a function that stops them."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    async def until(self, condition: Callable[[], T | None]) -> T:
        """Wait until the condition gives something true, and return that."""
        news, had_control = asyncio.Event(), self.state.in_control
        stop = self.listen(lambda _: news.set())
        try:
            while not (found := condition()):
                if self.connection.failure:
                    raise self.connection.failure
                if had_control and self.state.looking:
                    raise Refusal.of("replaced")
                await news.wait()
                news.clear()
            return found
        finally:
            stop()

    async def ask(self, request: requests.Request, answer: type[M]) -> M:
        """Send any request, and wait for its answer."""
        message = await self.connection.ask(request)
        if not isinstance(message, answer):
            raise Refusal.of("bad_server.wrong_answer", request=request.type, answer=message.type)
        return message

    async def take_control(self) -> None:
        """Stop only looking. Any other connection of this player loses control."""
        if self.state.looking:
            await self.connection.take_control()
            await self.until(lambda: self.state.in_control)

    async def practice(
        self, game: str, deal: int | None = None, *, undo: Undo = "free", grade: Grade | None = None
    ) -> Run:
        return await self._start(requests.Practice(game=game, deal=deal, undo=undo, grade=grade))

    async def daily(self, game: str, date: str | None = None) -> Run:
        """Start or resume today's daily, or play a past one as practice."""
        return await self._start(requests.PlayDaily(game=game, date=date))

    async def create_challenge(
        self,
        game: str,
        *,
        deal: int | Literal["winnable", "any"] | None = None,
        undo: Undo | None = None,
        limit_ms: int | None = None,
    ) -> Run:
        """`code` on the run is what to pass on."""
        return await self._start(requests.CreateChallenge(game=game, deal=deal, undo=undo, limit_ms=limit_ms))

    async def join_challenge(self, code: str) -> Run:
        return await self._start(requests.JoinChallenge(code=code))

    async def watch(self, code: str | None) -> None:
        """Keep `watched` up to date with a room or a challenge. None stops."""
        await self.ask(requests.Watch(code=code), messages.Ok if code is None else messages.ContestState)

    async def queue(self, game: str) -> None:
        """Join the quick-match queue. `next_run` waits for the race."""
        await self.ask(requests.Queue(game=game), messages.Queued)

    async def race_bot(self, game: str, level: Level = "medium") -> None:
        """Ask for one of the server's own bots. `next_run` waits for the race."""
        await self.ask(requests.RaceBot(game=game, level=level), messages.Room)

    async def create_room(
        self,
        game: str,
        *,
        seats: int = 2,
        deal: int | Literal["winnable", "any"] = "winnable",
        settings: Settings | None = None,
        public: bool = False,
        grade: Grade | None = None,
    ) -> messages.Room:
        terms = dict(settings or Settings())
        request = requests.CreateRoom(game=game, seats=seats, deal=deal, public=public, grade=grade, **terms)
        return await self.ask(request, messages.Room)

    async def join_room(self, code: str) -> messages.Room:
        return await self.ask(requests.JoinRoom(code=code), messages.Room)

    async def ready(self, ready: bool = True) -> None:
        await self.ask(requests.Ready(ready=ready, revision=self._revision), messages.Room)

    async def start(self, *, play: bool = True) -> None:
        """As host, start now with those who are ready. Without `play` we are not dealt in, and can `watch`."""
        await self.ask(requests.Start(play=play), messages.Room)

    async def rematch(self) -> None:
        await self.ask(requests.Rematch(revision=self._revision), messages.Room)

    async def leave(self, *, resign: bool = True) -> None:
        """Leave the queue or the room, resigning a race under way. Without `resign`, a race makes it a Refusal."""
        self.state.queued = None  # A drop ends a search too, and it must not then be taken up again.
        await self.ask(requests.Leave(resign=resign), messages.Ok)

    async def resumed(self) -> Run | None:
        """Wait for what the server was keeping for us: `room` is then set, and any live run is returned."""
        await self.until(lambda: not (self.state.promised_run or self.state.promised_room))
        return self.state.live_run

    async def next_run(self) -> Run:
        """Wait for the cards of a race."""
        return await self.until(lambda: self.racing)

    async def play(self, run: Run, move: Move | str) -> None:
        """Like `run.play`, but first wait to be told any card that the last move turned up."""
        await self.until(lambda: run.over or not run.awaiting_cards)
        run.play(read_move(move) if isinstance(move, str) else move)

    async def answered(self, run: Run) -> None:
        """Wait until the server has answered every move."""
        await self.until(lambda: not run.pending)

    async def hint(self, run: Run) -> messages.Hint:
        """In practice only."""
        await self.answered(run)
        return await self.ask(requests.GetHint(run=run.id), messages.Hint)

    async def resign(self, run: Run) -> messages.Finished:
        connection = self.connection
        await self.until(lambda: not (run.pending and (connection.patient or connection.connected)))
        return await self.ask(requests.Resign(run=run.id), messages.Finished)

    async def finish(self, run: Run) -> messages.Finished:
        """Wait for the run to end."""
        return await self.until(lambda: run.finish)

    async def result(self, run: Run) -> messages.Result:
        """Wait for the run's contest to close. Raises Refusal if its deal proves to have been unfair."""
        result = await self.until(lambda: run.result)
        if run.check and run.check.fault:
            raise Refusal.of("unfair_deal", fault=run.check.fault, contest=run.contest)
        return result

    async def placing(self, run: Run | str) -> Placing:
        """The personal bests and places of one of our ended runs. A race's place is final once it has its result."""
        return await self.ask(GetPlacing(run=run if isinstance(run, str) else run.id), Placing)

    async def stats(self, player: str | None = None) -> Stats:
        """Unlike `Api.stats`, our own include practice."""
        return await self.ask(GetStats(player=player), Stats)

    async def calendar(self, game: str, month: str | None = None, player: str | None = None) -> Calendar:
        """`month` is `YYYY-MM`. Unlike `Api.calendar`, our own shows the dailies that we played unranked."""
        return await self.ask(GetCalendar(game=game, month=month, player=player), Calendar)

    @property
    def _revision(self) -> int | None:
        return self.room.revision if self.room else None

    async def _start(self, request: requests.Request) -> Run:
        state = await self.ask(request, messages.RunState)
        return await self.until(lambda: self.run if self.run and self.run.id == state.run else None)

    def _send(self, request: requests.Request) -> None:
        self.connection.send(request)

    def _save_soon(self) -> None:
        if self._saver:
            self._saver.save_soon()

    def _on_notice(self, notice: Notice) -> None:
        if isinstance(notice, messages.Welcome | messages.Renamed):
            self.player = notice.player
        if isinstance(notice, messages.Welcome):
            self.token = self.api.token = notice.token
            if self._saver and notice.control and not self.state.in_control:
                self._saver.restore(notice.player.id)
        checked = self._deal_checker.hear(notice, self.state.open_run_in(notice))
        self.state.hear(notice)
        self.moderation.hear(notice)
        self._save_soon()
        for listener in list(self._listeners):
            listener(notice)
        if checked:
            self._on_notice(checked)
