"""A node: one server process's parts, and the way from a commit to the connections that it concerns."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar, assert_never

from kabal_protocol import encode
from kabal_protocol.messages import Message
from kabal_protocol.replay import Signer
from kabal_server.cluster.hub import Hub, Ticket
from kabal_server.core.clock import Clock, PlayClock
from kabal_server.core.events import (
    Advances,
    Beat,
    ContestClosed,
    Dismiss,
    Event,
    LimitCut,
    RunEnded,
    RunStarted,
    Tell,
    WatchedChanged,
)
from kabal_server.core.health import Health
from kabal_server.core.ids import new_id
from kabal_server.core.settings import ServerSettings
from kabal_server.core.tasks import Tasks
from kabal_server.core.transaction import Act
from kabal_server.deals.dealer import Dealer
from kabal_server.live.hints import Hints
from kabal_server.live.journal import Journal
from kabal_server.live.progress import Audience
from kabal_server.live.spectators import Gallery
from kabal_server.net.limits.addresses import Gate
from kabal_server.ops.metrics import Metrics
from kabal_server.store import Db, Store, StoreUnavailable

from .site import Site

if TYPE_CHECKING:
    from .session import Session

P = ParamSpec("P")
T = TypeVar("T")


class Node:
    signer: Signer
    site: Site
    has_bots = False

    def __init__(self, settings: ServerSettings, clock: Clock, store: Store, hub: Hub, dealer: Dealer) -> None:
        self.id = new_id(clock.wall_ms())
        self.settings, self.clock, self.store, self.hub, self.dealer = settings, clock, store, hub, dealer
        self.play_clock = PlayClock(clock)
        self.tasks = Tasks(clock)
        self.metrics, self.gate = Metrics(), Gate(settings, hub, self.play_clock.now)
        self.health = Health(self.play_clock, self._tell_everyone)
        self.journal = Journal(store, self.tasks, self.health, self.metrics)
        self.audience = Audience(clock, hub)
        self.sessions: dict[str, Session] = {}
        """By player."""
        self.tickets: dict[str, Ticket] = {}
        self.parked: set[Session] = set()
        """Those with a request that is waiting for a deal."""
        self.hurry: Callable[[], object] = lambda: None
        """Have the upkeep look now, rather than in a moment, for races that can start."""
        self.on_beat: Callable[[Beat], object] = lambda beat: None
        self.hints = Hints()
        self.gallery = Gallery(self)

    async def act(self, step: Callable[Concatenate[Act, P], Awaitable[T]], *args: P.args, **kwargs: P.kwargs) -> T:
        """Take a step in one transaction, and publish its news once it has committed."""
        return await self.take_step(lambda act: step(act, *args, **kwargs))

    async def take_step(self, step: Callable[[Act], Awaitable[T]], *, urgent: bool = False) -> T:
        async def work(db: Db) -> tuple[T, list[Event]]:
            act = Act(db, self.play_clock.now(), self.clock.wall_ms(), self.settings, self.dealer)
            return await step(act), act.events

        try:
            result, events = await self.store.write(work, urgent=urgent)
        except StoreUnavailable as outage:
            self.health.failed(outage)
            raise
        self.hub.publish(events)
        return result

    async def read(self, query: Callable[Concatenate[Db, P], Awaitable[T]], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.store.read(lambda db: query(db, *args, **kwargs))

    def deliver(self, event: Event) -> None:
        match event:
            case Tell():
                if sessions := self._present(event.players):
                    frame = encode(event.message)
                    for session in sessions:
                        session.send_frame(frame)
            case RunStarted():
                if event.kind != "practice":  # One may practise while waiting in the queue.
                    self.tickets.pop(event.player, None)
                for session in self._present([event.player]):
                    session.desk.started(event.run)
            case RunEnded():
                for session in self._present([event.player]):
                    session.desk.ended(event.run)
            case LimitCut():
                for session in self._present(event.players):
                    session.desk.cut_limit(event.contest, event.limit_at)
            case ContestClosed():
                for session in self._present(event.players):
                    session.desk.closed(event.contest)
            case WatchedChanged():
                self.gallery.changed(event.code)
            case Dismiss():
                for session in self._present([event.player]):
                    if session.epoch < event.epoch:
                        session.dismiss(event.code, event.message)
            case Beat():
                self.on_beat(event)
            case Advances():
                self.audience.show(event)
            case _:
                assert_never(event)

    def _tell_everyone(self, message: Message) -> None:
        frame = encode(message)
        for session in self.sessions.values():
            session.send_frame(frame)

    def _present(self, players: list[str]) -> list["Session"]:
        return [self.sessions[player] for player in players if player in self.sessions]
