"""One connection's conversation: requests are handled in the order in which they came."""

import logging
import math
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Final, Protocol

from kabal_engine import Refusal
from kabal_protocol import encode, read_request
from kabal_protocol.codec import BadRequest
from kabal_protocol.messages import Error, Message, Ok
from kabal_protocol.requests import MakeMove, Ping, Request, Sync
from kabal_server.deals.dealer import NoDeal
from kabal_server.live import presence
from kabal_server.live.journal import RETRY_MS
from kabal_server.live.run_controller import Desk
from kabal_server.store import StoreUnavailable

from .dispatch import CHANGES_OF_MIND, READS_ONLY, handle
from .sessions import Node

log = logging.getLogger("kabal")
FLOOD: Final = "rate_limited", "You have sent far too many messages, so the connection is being closed."


class Socket(Protocol):
    def send(self, frame: bytes) -> None: ...

    def close(self, reason: str) -> None: ...


class Session:
    __slots__ = (
        "_jobs",
        "_missed",
        "address",
        "desk",
        "device",
        "epoch",
        "node",
        "open",
        "parked",
        "player_id",
        "socket",
    )

    def __init__(self, node: Node, socket: Socket, address: str) -> None:
        self.node, self.socket, self.address = node, socket, address
        self.player_id = ""
        """Empty until `hello`."""
        self.epoch = 0
        self.device = ""
        """Names the token that this connection gave."""
        self.open = True
        self.desk = Desk(self)
        self.parked: Request | None = None
        """A request that is waiting for a deal."""
        self._missed: tuple[int, float] | None = None
        self._jobs: list[Callable[[], Awaitable[None]]] = []

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def receive(self, frame: bytes) -> None:
        arrived_at = self.node.play_clock.now()
        if len(self._jobs) + self.desk.unanswered > self.node.settings.flood_messages:
            self.dismiss(*FLOOD)
            return
        try:
            request = read_request(frame)
        except BadRequest as bad:
            self.enqueue(partial(self._refuse_in_turn, bad.answer))
            return
        if type(request) is Ping and request.id is None:
            self.send(Ok())  # Out of turn, or a slow request would pass for a dead link.
        elif type(request) is MakeMove and not self._jobs and self.desk.holds(request.run):
            self.desk.move(request, arrived_at)
        else:
            self.enqueue(partial(self._handle, request, arrived_at))

    def lost(self, silent_ms: int) -> None:
        """The socket has closed, and had said nothing for so long."""
        self.open = False
        self.enqueue(partial(self._depart, self.node.play_clock.now() - silent_ms))

    def send(self, message: Message, answering: Request | None = None) -> None:
        if answering and answering.id is not None:
            message = message.model_copy(update={"id": answering.id})
        self.socket.send(encode(message))

    def send_frame(self, frame: bytes) -> None:
        self.socket.send(frame)

    def dismiss(self, code: str, message: str) -> None:
        self.send(Error(code=code, message=message))
        self.socket.close(code)

    def send_missed(self, contests: list[str], heard_at: int) -> None:
        """They count as delivered only if the client is heard from afterwards."""

        async def note_sent() -> None:
            if self.open:
                self._missed = heard_at, self.node.play_clock.now()

        self._missed = heard_at, math.inf
        for contest_id in contests:
            self.desk.closed(contest_id)
        self.enqueue(note_sent)

    def retry_parked(self) -> None:
        async def retry() -> None:
            if self.parked and self.open:
                await self._handle(self.parked, 0)

        self.enqueue(retry)

    def unpark(self) -> None:
        if self.parked:
            self.send(Error(code="cancelled", message="You have asked for something else since."), self.parked)
            self.parked = None

    def enqueue(self, job: Callable[[], Awaitable[None]]) -> None:
        """An idle connection has no task: one is started when there is work."""
        self._jobs.append(job)
        if len(self._jobs) == 1:
            self.node.tasks.spawn(self._work())

    async def _work(self) -> None:
        while self._jobs:
            try:
                await self.desk.answered()
                await self._jobs[0]()
            except StoreUnavailable:
                if self.open and not self.node.tasks.stopped:
                    await self.node.tasks.sleep(RETRY_MS)
                    continue
            except Exception as failure:
                # News for this player has been lost. Coming back gives them everything as it stands.
                self.dismiss(*_explained(failure))
            del self._jobs[0]

    async def _handle(self, request: Request, arrived_at: int) -> None:
        if not self.open and isinstance(request, READS_ONLY):
            return
        try:
            await handle(self, request, arrived_at)
            if self.parked is request:
                self.parked = None
            elif isinstance(request, CHANGES_OF_MIND):
                self.unpark()
        except NoDeal as none:
            if self.parked is not request:
                self.unpark()
                self.send(none.notice)
            self.parked = request
            self.node.parked.add(self)
        except Exception as failure:
            if isinstance(failure, StoreUnavailable) and isinstance(request, Sync | MakeMove):
                raise  # To be tried again: the client's moves are waiting for this.
            if self.parked is request:
                self.parked = None
            code, message = _explained(failure)
            move = {"run": request.run, "seq": request.seq} if isinstance(request, MakeMove) else {}
            self.send(Error.model_validate({"code": code, "message": message, **move}), request)

    async def _refuse_in_turn(self, error: Error) -> None:
        self.send(error)

    async def _depart(self, heard_at: int) -> None:
        node = self.node
        if self._missed and heard_at <= self._missed[1]:
            heard_at = self._missed[0]
        self.desk.clear()
        node.gallery.leave(self)
        if node.sessions.get(self.player_id) is self:
            del node.sessions[self.player_id]
            node.tickets.pop(self.player_id, None)
        while self.player_id and not node.tasks.stopped:
            try:
                return await node.act(presence.depart, self.player_id, self.epoch, heard_at)
            except StoreUnavailable:
                await node.tasks.sleep(RETRY_MS)
        return None


def _explained(failure: Exception) -> tuple[str, str]:
    if isinstance(failure, Refusal):
        return failure.code, failure.message
    log.error("A request failed", exc_info=failure)
    return "internal_error", "Something went wrong in the server. Nothing was changed."
