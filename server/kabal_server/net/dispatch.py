"""Takes each request on a socket to what answers it: the session's own run, or a feature's handler."""

import asyncio
from contextlib import AbstractAsyncContextManager
from functools import partial
from typing import Final, get_args

from kabal_engine import Refusal
from kabal_protocol import requests
from kabal_protocol.codes import read_code
from kabal_protocol.messages import Error, Ok
from kabal_protocol.requests import Request
from kabal_server.accounts.tokens import device_of
from kabal_server.core.database import StoreUnavailable
from kabal_server.core.routing import Caller, Command, Query, Route, Router, Show, Subscription
from kabal_server.core.turns import current_bill, lane_of
from kabal_server.deals.dealer import NoDeal, Shortage
from kabal_server.deals.waiting import DealLine
from kabal_server.live.hints import Hints
from kabal_server.live.spectators import Spectators

from .calls import Calls, code_in
from .greeting import Greeter
from .limits.addresses import AddressLimits
from .session import Session, as_refusal

_READS: Final = (requests.Sync, requests.GetHint, requests.Watch)
_ABOUT_OWN_RUN: Final = (requests.MakeMove, requests.Sync, requests.GetHint)
_ANSWERED_HERE: Final = (requests.Hello, requests.MakeMove, requests.Ping, *_READS)
"""These need the session itself. Every other request has a handler in the router."""


class Dispatcher:
    def __init__(
        self,
        router: Router,
        calls: Calls,
        greeter: Greeter,
        spectators: Spectators,
        hints: Hints,
        limits: AddressLimits,
        line: DealLine,
    ) -> None:
        if unhandled := set(get_args(Request)) - {*router.requests, *_ANSWERED_HERE}:
            raise TypeError(f"No handler for {sorted(request.__name__ for request in unhandled)}.")
        self._routes, self._calls, self._greeter = router.requests, calls, greeter
        self._spectators, self._hints, self._limits, self._line = spectators, hints, limits, line
        self._on_leave = router.on_leave
        self._waiting: dict[Session, Request] = {}
        """The requests that are waiting for a deal."""

    async def handle(self, session: Session, request: Request, arrived_at: int) -> None:
        if shortage := await self._answer(session, request, arrived_at):
            self._cancel_wait(session)
            self._waiting[session] = request
            self._line.join(session, [session.caller.player_id], shortage, partial(self._retry, session))

    def depart(self, session: Session, heard_at: int) -> None:
        self._limits.leave(
            session.address
        )  # Only now, or hanging up would be a way to leave more and more work waiting.
        self._waiting.pop(session, None)
        self._line.leave(session)
        for leave in self._on_leave:
            leave(session)
        self._greeter.depart(session, heard_at)

    async def _answer(self, session: Session, request: Request, arrived_at: int) -> Shortage | None:
        """Unless it must wait for a deal."""
        route = self._routes.get(type(request))
        if not session.open and (isinstance(route, Query) or isinstance(request, _READS)):
            return None
        try:
            await self._dispatch(session, request, route, arrived_at)
        except NoDeal as none:
            return none.shortage
        except Exception as failure:
            if isinstance(failure, StoreUnavailable) and isinstance(request, requests.Sync | requests.MakeMove):
                raise  # To be tried again: the client's moves are waiting for this.
            move = {"run": request.run, "seq": request.seq} if isinstance(request, requests.MakeMove) else {}
            session.send(Error.of(as_refusal(failure), **move), request)
        else:
            if isinstance(route, Command) and route.cancels_wait and self._waiting.get(session) is not request:
                self._cancel_wait(session)
        return None

    async def _retry(self, session: Session) -> bool:
        if session.busy or session.runs.unanswered or not session.open:
            return False
        # The session only stands still meanwhile. As a job of its own, this would make the line wait for its share.
        answered = asyncio.Event()
        session.enqueue(answered.wait)
        try:
            if shortage := await self._answer(session, self._waiting[session], 0):
                raise NoDeal(shortage)
            del self._waiting[session]
            self._line.leave(session)
            return True
        finally:
            answered.set()

    async def _dispatch(self, session: Session, request: Request, route: Route | None, arrived_at: int) -> None:
        await self._calls.access.admit_on_socket(request, session.caller)
        plays = route.needs_control if isinstance(route, Command) else isinstance(request, _ABOUT_OWN_RUN)
        if plays and not session.caller.epoch:
            raise Refusal.of("not_in_control")
        match request:
            case _ if isinstance(route, Command):
                await self._command(session, request, route)
            case _ if isinstance(route, Query):
                session.send(await self._calls.query(route, request, session.caller, session.address), request)
            case _ if isinstance(route, Subscription):
                async with self._trying(session, code_in(request)):
                    session.send(await route.handle(session, request), request)
                if not session.caller.player_id:
                    session.caller = Caller(onlooker=True)
            case requests.Hello():
                if request.token is not None and not session.caller.player_id:  # They need not wait among strangers.
                    current_bill().lane = lane_of(session.address, device_of(request.token))
                async with self._trying(session, request.code if request.token is None else None):
                    await self._greeter.greet(session, request)
            case requests.MakeMove():
                await session.runs.move_in_turn(request, arrived_at)
            case requests.Ping():
                session.send(Ok(), request)
            case requests.Sync():
                await session.runs.show(request.run, request)
            case requests.GetHint():
                session.send(await self._hints.for_run(await session.runs.own_run(request.run)), request)
            case requests.Watch():
                await self._watch(session, request)

    async def _command(self, session: Session, request: Request, command: Command) -> None:
        answer = await self._calls.command(command, request, session.caller, session.address)
        try:
            if isinstance(answer, Show) and command.show:
                session.send(await command.show(answer.key, session.caller.player_id), request)
            elif isinstance(answer, Show):
                await session.runs.show(answer.key, request)
            else:
                session.send(answer, request)
        except StoreUnavailable:
            # It has been done, so a refusal would be untrue. The client comes back and asks again.
            session.socket.close("unavailable")
        if command.after_commit:
            await command.after_commit(session.caller)
        if command.ends_session:
            session.socket.close("deleted")

    async def _watch(self, session: Session, request: requests.Watch) -> None:
        if request.code is None:
            self._spectators.leave(session)
            session.send(Ok(), request)
            return
        async with self._trying(session, request.code):
            if (run := session.runs.live) and not run.kind.gives_way:
                raise Refusal.of("run_in_progress.watching")
            session.send(await self._spectators.enter(session, read_code(request.code)), request)

    def _trying(self, session: Session, code: str | None) -> AbstractAsyncContextManager[None]:
        return self._calls.guesses.trying(code, session.address, session.caller.player_id)

    def _cancel_wait(self, session: Session) -> None:
        if request := self._waiting.pop(session, None):
            self._line.leave(session)
            session.send(Error.of(Refusal.of("cancelled")), request)
