"""One connection's conversation: requests are handled in the order in which they came."""

import logging
import math
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from kabal_engine import Refusal
from kabal_protocol import encode, read_request
from kabal_protocol.codec import BadRequest
from kabal_protocol.messages import Error, Message, Ok
from kabal_protocol.requests import MakeMove, Ping, Request
from kabal_server.core.clock import PlayClock
from kabal_server.core.database import StoreUnavailable
from kabal_server.core.routing import Caller
from kabal_server.core.tasks import RETRY_MS, Tasks
from kabal_server.live.run_controller import RunController, RunServices

from .limits.addresses import AddressLimits

log = logging.getLogger("kabal")


class Socket(Protocol):
    def send(self, frame: bytes) -> None: ...

    def ping(self) -> None: ...

    def close(self, reason: str) -> None: ...


class Handler(Protocol):
    async def handle(self, session: "Session", request: Request, arrived_at: int) -> None:
        """Answer the request, or refuse it."""

    def depart(self, session: "Session", heard_at: int) -> None: ...


@dataclass(frozen=True, slots=True)
class SessionServices:
    """What the sessions on one node share."""

    handler: Handler
    runs: RunServices
    limits: AddressLimits
    tasks: Tasks
    play_clock: PlayClock
    flood_messages: int


class Session:
    __slots__ = ("_jobs", "_missed", "_services", "address", "caller", "open", "runs", "socket")

    def __init__(self, services: SessionServices, socket: Socket, address: str) -> None:
        self._services, self.socket, self.address = services, socket, address
        self.caller = Caller()
        self.open = True
        self.runs = RunController(self, services.runs)
        self._missed: tuple[int, float] | None = None
        self._jobs: list[tuple[Callable[[], Awaitable[object]], bool]] = []

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def receive(self, frame: bytes) -> None:
        services = self._services
        arrived_at = services.play_clock.now()
        if link := self.runs.link:
            link.heard(arrived_at)
        if len(self._jobs) + self.runs.unanswered > services.flood_messages:
            self.dismiss(Refusal.of("rate_limited.flood"))
            return
        try:
            request = read_request(frame)
        except BadRequest as bad:
            self.enqueue(partial(self._send_in_turn, bad.answer))
            return
        if type(request) is MakeMove and self.runs.holds(request.run):
            if self._jobs:
                self.enqueue(partial(services.handler.handle, self, request, arrived_at))
            else:
                self.runs.move(request, arrived_at)
        elif type(request) is Ping and request.id is None:
            self.send(Ok())  # Out of turn, or a slow request would pass for a dead link.
        else:
            self.enqueue(partial(services.handler.handle, self, request, arrived_at), paced=True)

    def heard(self) -> None:
        """A frame has come that is no request, such as a pong."""
        if link := self.runs.link:
            link.heard(self._services.play_clock.now())

    def lost(self, silent_ms: int) -> None:
        """The socket has closed, and had said nothing for so long."""
        self.open = False
        self.enqueue(partial(self._depart, self._services.play_clock.now() - silent_ms))

    def send(self, message: Message, answering: Request | None = None) -> None:
        if answering and answering.id is not None:
            message = message.model_copy(update={"id": answering.id})
        self.socket.send(encode(message))

    def send_frame(self, frame: bytes) -> None:
        self.socket.send(frame)

    def dismiss(self, refusal: Refusal) -> None:
        self.send(Error.of(refusal))
        self.socket.close(refusal.code)

    def send_missed(self, contests: list[str], heard_at: int) -> None:
        """They count as delivered only if the client is heard from afterwards."""

        async def note_sent() -> None:
            if self.open:
                self._missed = heard_at, self._services.play_clock.now()

        self._missed = heard_at, math.inf
        for contest_id in contests:
            self.runs.closed(contest_id)
        self.enqueue(note_sent)

    def enqueue(self, job: Callable[[], Awaitable[object]], *, paced: bool = False) -> None:
        """An idle connection has no task: one is started when there is work.

        News and moves are not `paced` by the player's share, for their clock runs meanwhile.
        """
        self._jobs.append((job, paced))
        if len(self._jobs) == 1:
            self._services.tasks.spawn(self._work())

    async def _work(self) -> None:
        tasks, shares = self._services.tasks, self._services.limits.shares
        while self._jobs:
            job, paced = self._jobs[0]
            try:
                await self.runs.answered()
                async with shares.bill(self.address, self.caller.player_id, str(id(self)), paced=paced):
                    await job()
            except StoreUnavailable:
                if self.open and not tasks.stopped:
                    await tasks.sleep(RETRY_MS)
                    continue
            except Exception as failure:
                # News for this player has been lost. Coming back gives them everything as it stands.
                self.dismiss(as_refusal(failure))
            del self._jobs[0]

    async def _send_in_turn(self, message: Message) -> None:
        self.send(message)

    async def _depart(self, heard_at: int) -> None:
        if self._missed and heard_at <= self._missed[1]:
            heard_at = self._missed[0]
        self.runs.clear()
        self._services.handler.depart(self, heard_at)


def as_refusal(failure: Exception) -> Refusal:
    if isinstance(failure, StoreUnavailable):
        return Refusal.of("unavailable")
    if isinstance(failure, Refusal):
        return failure
    log.error("A request failed", exc_info=failure)
    return Refusal.of("internal_error.request")
