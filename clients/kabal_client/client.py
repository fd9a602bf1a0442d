"""One player's view of a server, and everything that they can ask of it."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Literal, TypeVar

from pydantic import ValidationError

from kabal_engine import Move, Refusal, Undo, read_move
from kabal_protocol import PROTOCOL, messages, requests
from kabal_protocol.codec import describe
from kabal_protocol.parts import Level, Player, Settings

from .account import Account
from .address import DEFAULT_SERVER, server_url
from .api import Api
from .connection import Connection
from .fairness import Evidence, Locker, MemoryLocker
from .link import Dial, dial
from .notices import DealChecked, Disconnected, Notice
from .run import Run, advance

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
) -> AsyncIterator["Client"]:
    """Connect as a new player called `name`, or return with `token` or a link or recovery `code`. Raises Refusal."""
    try:
        hello = requests.Hello(protocol=PROTOCOL, name=name, token=token, code=code, bot=bot, key=secrets.token_hex(16))
    except ValidationError as error:
        raise Refusal("bad_name", describe(error)) from None
    client = Client(server_url(server), hello, locker or MemoryLocker(), dial)
    if listener:
        client.listen(listener)
    await client.connection.open()
    try:
        yield client
    finally:
        await client.close()


class Client:
    """Every method that asks the server raises Refusal if it says no."""

    player: Player
    token: str

    def __init__(self, server: str, hello: requests.Hello, locker: Locker, dial: Dial) -> None:
        self.server = server
        self.api = Api(server)
        self.account = Account(self)
        self.connection = Connection(server, hello, dial, self._on_notice)
        self.room: messages.Room | None = None
        self.queued: str | None = None
        """The game for which we await a quick match."""
        self.countdown: messages.Countdown | None = None
        self.run: Run | None = None
        """The latest run, live or not."""
        self.watched: messages.ContestState | None = None
        self.resuming = False
        """Whether the server has a live run of ours that it has yet to show us."""
        self._awaiting_room = False
        self._open_runs: dict[str, Run] = {}
        self._listeners: list[Listener] = []
        self._locker = locker

    async def close(self) -> None:
        await self.connection.close()
        for run in self._open_runs.values():
            self._locker.add(run.contest, run.evidence)

    @property
    def deserted(self) -> bool:
        """Whether there is nobody left to wait for: no queue, and no room that a rival could race us in."""
        if self.queued or self.countdown:
            return False
        room = self.room
        return not room or (len(room.players) < 2 and room.kind != "private")

    @property
    def racing(self) -> Run | None:
        return self.run if self.run and self.run.kind == "race" and not self.run.over else None

    def listen(self, listener: Listener) -> Callable[[], None]:
        """Have every notice, once the client has taken it in. Returns a function that stops them."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    async def until(self, condition: Callable[[], T | None]) -> T:
        """Wait until the condition gives something true, and return that."""
        news = asyncio.Event()
        stop = self.listen(lambda _: news.set())
        try:
            while not (found := condition()):
                if self.connection.failure:
                    raise self.connection.failure
                await news.wait()
                news.clear()
            return found
        finally:
            stop()

    async def ask(self, request: requests.Request, answer: type[M]) -> M:
        """Send any request, and wait for its answer."""
        message = await self.connection.ask(request)
        if not isinstance(message, answer):
            raise Refusal("bad_server", f"The server answered '{request.type}' with '{message.type}'.")
        return message

    async def practice(self, game: str, deal: int | None = None, *, undo: Undo = "free") -> Run:
        return await self._start(requests.Practice(game=game, deal=deal, undo=undo))

    async def daily(self, game: str, date: str | None = None) -> Run:
        """Start or resume today's daily, or play a past one as practice."""
        return await self._start(requests.PlayDaily(game=game, date=date))

    async def create_challenge(self, game: str) -> Run:
        """`code` on the run is what to pass on."""
        return await self._start(requests.CreateChallenge(game=game))

    async def join_challenge(self, code: str) -> Run:
        return await self._start(requests.JoinChallenge(code=code))

    async def watch(self, code: str | None) -> None:
        """Keep `watched` up to date with a room or a challenge. None stops."""
        self.watched = None
        if code is None:
            await self.ask(requests.Watch(code=None), messages.Ok)
        else:
            state = await self.ask(requests.Watch(code=code), messages.ContestState)
            self.watched = self.watched or state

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
    ) -> messages.Room:
        request = requests.CreateRoom(game=game, seats=seats, deal=deal, public=public, **dict(settings or Settings()))
        return await self.ask(request, messages.Room)

    async def join_room(self, code: str) -> messages.Room:
        return await self.ask(requests.JoinRoom(code=code), messages.Room)

    async def ready(self, ready: bool = True) -> None:
        await self.ask(requests.Ready(ready=ready), messages.Room)

    async def start(self) -> None:
        """As host, start now with those who are ready."""
        await self.ask(requests.Start(), messages.Room)

    async def rematch(self) -> None:
        await self.ask(requests.Rematch(), messages.Room)

    async def leave(self) -> None:
        """Leave the queue or the room, resigning a race under way."""
        await self.ask(requests.Leave(), messages.Ok)
        self.room = self.queued = self.countdown = None

    async def resumed(self) -> Run | None:
        """Wait for what the server was keeping for us: `room` is then set, and any live run is returned."""
        await self.until(lambda: not (self.resuming or self._awaiting_room))
        return self.run if self.run and not self.run.over else None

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
        await self.answered(run)
        return await self.ask(requests.Resign(run=run.id), messages.Finished)

    async def finish(self, run: Run) -> messages.Finished:
        """Wait for the run to end."""
        return await self.until(lambda: run.finish)

    async def result(self, run: Run) -> messages.Result:
        """Wait for the run's contest to close. Raises Refusal if its deal proves to have been unfair."""
        result = await self.until(lambda: run.result)
        if run.check and run.check.fault:
            raise Refusal("unfair_deal", run.check.warning)
        return result

    async def _start(self, request: requests.Request) -> Run:
        state = await self.ask(request, messages.RunState)
        return await self.until(lambda: self.run if self.run and self.run.id == state.run else None)

    def _on_notice(self, notice: Notice) -> None:
        run = self._open_runs.get(getattr(notice, "contest", None) or "")
        checked = None
        match notice:
            case messages.Moved() if self.run and self.run.id == notice.run:
                self.run.on_moved(notice)
            case messages.Error() if self.run and self.run.id == notice.run:
                self.run.on_refused(notice)
            case messages.Welcome():
                self._on_welcome(notice)
            case messages.Queued():
                self.queued, self.room = notice.game, None
            case messages.Room():
                self.room = notice if any(seat.id == self.player.id for seat in notice.players) else None
                self.queued, self._awaiting_room = None, False
            case messages.Countdown():
                self.countdown = notice
                for seat in self.room.players if self.room else []:
                    seat.ready = False
                self._locker.add(notice.contest, Evidence(game=notice.game, commitment=notice.commitment))
            case messages.RunState():
                self._on_run(notice, run)
            case messages.Progress() if self.watched and self.watched.contest == notice.contest:
                advance(self.watched.players, notice)
            case messages.Progress() if run:
                advance(run.players.values(), notice)
            case messages.ContestState() if notice.id is None:
                self.watched = notice
            case messages.Paused() if self.run and not self.run.over:
                self.run.on_paused(notice.paused)
            case messages.Renamed():
                self.player = notice.player
            case messages.Limit() if run:
                run.limit_ms = notice.limit_ms
            case messages.Finished():
                self._on_finished(notice, run)
            case messages.Result():
                checked = self._on_result(notice, run)
            case Disconnected() if self.run:
                self.run.suspend()
        for listener in list(self._listeners):
            listener(notice)
        if checked:
            self._on_notice(checked)

    def _on_welcome(self, welcome: messages.Welcome) -> None:
        self.player, self.token = welcome.player, welcome.token
        self.resuming, self.countdown = welcome.run is not None, None
        self._awaiting_room = welcome.room is not None
        if welcome.room is None:
            self.room = None
        for run in self._open_runs.values():
            if run.id != welcome.run and (run.kind == "race" or not run.over or run.pending):
                self.connection.send(requests.Sync(run=run.id))
        if self.watched and welcome.run is None:
            self.connection.send(requests.Watch(code=self.watched.code))
        if self.queued and welcome.room is None:
            self.connection.send(requests.Queue(game=self.queued))

    def _on_run(self, state: messages.RunState, run: Run | None) -> None:
        told = Evidence(game=state.game, commitment=state.commitment, opening=state.opening, moves=state.moves)
        if run:
            self._locker.add(run.contest, run.evidence)
        self._locker.add(state.contest, told)
        if run:
            run.restate(state)
        else:
            run = self._open_runs[state.contest] = Run(state, self.connection.send)
        if state.outcome is None or state.id is not None or self.resuming:
            self.run, self.countdown, self.resuming = run, None, False
        if state.outcome is None:
            self.watched = None
            if state.kind in ("daily", "challenge"):
                self.room = self.queued = None

    def _on_finished(self, finished: messages.Finished, run: Run | None) -> None:
        if run:
            run.on_finished(finished)
        elif finished.player == self.player.id and self.countdown and self.countdown.contest == finished.contest:
            self.countdown, self.resuming = None, False

    def _on_result(self, result: messages.Result, run: Run | None) -> DealChecked | None:
        if run and run.pending:
            # The answers to our last moves went astray. `sync` brings them, and then this result again.
            run.resync()
            return None
        if run:
            self._locker.add(run.contest, run.evidence)
        evidence = self._locker.take(result.contest)
        checked = DealChecked(result.contest, evidence.fault(result)) if evidence else None
        if checked and checked.fault:
            logging.getLogger("kabal").error("%s", checked.warning)
        if run:
            for standing in result.standings:
                run.on_finished(messages.Finished(**dict(standing)))
            run.result, run.check = result, checked
            del self._open_runs[result.contest]
        return checked
