"""A connection that outlives its sockets: it says hello, reconnects, and hands each answer to whoever asked."""

import asyncio
import random
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Final

from kabal_engine import Refusal
from kabal_protocol import encode, read_message
from kabal_protocol.messages import Error, Message, Welcome
from kabal_protocol.moderation.requests import ReadNotices
from kabal_protocol.requests import Hello, Ping, Request, Watch

from .link import Dial, Link
from .notices import Connected, Disconnected, Notice
from .state import PlayerState, ends_connection

FIRST_TRIES: Final = 3
FIRST_PAUSE: Final = 0.1
LONGEST_PAUSE: Final = 2.0
"""Short, because a race's clock may be running."""
CUT_OFF: Final = ("unreachable", "not_done")
"""The codes with which a command is refused for want of a connection, unless the connection is `patient`."""


def _does_no_harm_late(request: Request) -> bool:
    """The protocol's queries and subscriptions are known by their names."""
    named_so = type(request).__name__.startswith(("Get", "Find", "Follow"))
    return named_so or isinstance(request, Ping | Watch | ReadNotices)


class Connection:
    def __init__(
        self, url: str, hello: Hello, dial: Dial, state: PlayerState, notify: Callable[[Notice], None]
    ) -> None:
        self._url, self._hello, self._dial, self._state, self._notify = url, hello, dial, state, notify
        self._may_look = hello.control != "take"
        """Whether we go on looking, rather than end, when another connection takes control."""
        self._taking = False
        self._link: Link | None = None
        self._answers: dict[str, asyncio.Future[Message]] = {}
        self._task: asyncio.Task[None] | None = None
        self.failure: Refusal | None = None
        """Set once the connection has ended for good."""
        self.patient = True
        """Whether a command waits through a drop, as a program wants. A person's must happen at once or never."""

    @property
    def connected(self) -> bool:
        return self._link is not None

    async def open(self) -> None:
        """A server that is not there at first is reported rather than waited for."""
        self._task = asyncio.create_task(self._maintain(await self._first_greeting()))

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            with suppress(asyncio.CancelledError):
                await self._task
        if link := self._link:  # A task that is cancelled before its first step closes nothing.
            self._link = None
            await link.close()
        self._fail(Refusal.of("closed"))

    async def take_control(self) -> None:
        """Say hello again, and this time take control."""
        self._taking = True
        if self._link:
            await self._link.close()

    def now(self) -> int:
        """The server's time, in milliseconds since 1970."""
        return round(time.monotonic() * 1000 + self._clock_offset)

    def send(self, request: Request) -> None:
        if self._link:
            self._link.send(encode(request))

    async def ask(self, request: Request) -> Message:
        """Wait for the answer, through any number of reconnections. Raises Refusal."""
        if self.failure:
            raise self.failure
        patient = self.patient or _does_no_harm_late(request)
        if not (patient or self.connected):
            raise Refusal.of("unreachable.offline")
        request.id = request_id = secrets.token_urlsafe(9)
        answer: asyncio.Future[Message] = asyncio.get_running_loop().create_future()
        self._answers[request_id] = answer
        self._state.ask(request, patient=patient)
        try:
            return await answer
        finally:
            del self._answers[request_id]
            self._state.withdraw(request)

    async def _first_greeting(self) -> Link:
        """Once something has answered the dial, a lost welcome is worth a few more tries."""
        for _ in range(FIRST_TRIES - 1):
            link = await self._dial(self._url)
            try:
                return await self._greet(link)
            except Refusal as refusal:
                if refusal.code != "unreachable":
                    raise
        return await self._greet(await self._dial(self._url))

    async def _greet(self, link: Link) -> Link:
        hello = self._hello.model_copy(update={"control": "take"}) if self._taking else self._hello
        if self._hello.after_session:
            # If the welcome is lost, the session that this hello opens is ours too.
            self._hello = self._hello.model_copy(update={"after_session": self._hello.after_session + 1})
        try:
            link.send(encode(hello))
            welcome = await self._welcome(link)
            if not (welcome.control or self._may_look):
                raise Refusal.of("replaced")
        except BaseException:
            await link.close()
            raise
        self._hello = Hello(
            protocol=hello.protocol,
            token=welcome.token,
            control="account" if hello.control == "account" else "none",
            installation=hello.installation,
        )
        if welcome.control:
            self._hello.control = "if_free"
            self._hello.after_session, self._taking = welcome.session, False
        self._clock_offset = welcome.now - time.monotonic() * 1000
        self._link = link
        self._notify(welcome)
        self._notify(Connected())
        for request_id, answer in self._answers.items():
            if not (answer.done() or self._state.awaits(request_id)):
                answer.set_exception(Refusal.of("cancelled"))  # The server's own word for it was lost.
        if self._taking:
            await link.close()
        return link

    async def _welcome(self, link: Link) -> Welcome:
        with suppress(TimeoutError):
            async with asyncio.timeout(30):
                while frame := await link.receive():
                    message = read_message(frame)
                    if isinstance(message, Welcome):
                        return message
                    if isinstance(message, Error):
                        raise message.refusal()
        raise Refusal.of("unreachable.no_welcome", server=self._url)

    async def _maintain(self, link: Link) -> None:
        try:
            while True:
                try:
                    await self._listen(link)
                finally:
                    self._link = None
                    await link.close()
                self._notify(Disconnected())
                link = await self._reconnect()
        except Refusal as refusal:
            self._fail(refusal)
        except Exception as error:
            # Most likely a listener's. Whoever is waiting must hear of it, or they would wait for ever.
            failure = Refusal.of("client_error", fault=repr(error))
            failure.__cause__ = error
            self._fail(failure)

    async def _listen(self, link: Link) -> None:
        while frame := await link.receive():
            message = read_message(frame)
            if message is None:
                continue
            if isinstance(message, Error) and message.code == "replaced" and self._may_look:
                self._hello.control, self._hello.after_session = "none", None
                return
            if isinstance(message, Error) and ends_connection(message.code, welcomed=True):
                raise message.refusal()
            self._notify(message)
            answer = self._answers.get(str(message.id))
            if answer and not answer.done():
                if isinstance(message, Error):
                    answer.set_exception(message.refusal())
                else:
                    answer.set_result(message)

    async def _reconnect(self) -> Link:
        pause = FIRST_PAUSE
        while True:
            # At random, so that a server's whole crowd does not come back in step.
            await asyncio.sleep(random.uniform(pause / 2, pause))
            try:
                return await self._greet(await self._dial(self._url))
            except Refusal as refusal:
                if ends_connection(refusal.code, welcomed=False):
                    raise
            pause = min(pause * 2, LONGEST_PAUSE)

    def _fail(self, failure: Refusal) -> None:
        if self.failure is None:
            self.failure = failure
            for answer in self._answers.values():
                if not answer.done():
                    answer.set_exception(failure)
            self._notify(Disconnected(failure))
