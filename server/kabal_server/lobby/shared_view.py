"""This node's one copy of the lobby, which is read and encoded once however many ask for it or follow it."""

import asyncio
from itertools import islice
from typing import Final, NamedTuple

from kabal_protocol import encode
from kabal_protocol.lobby.messages import Lobby
from kabal_server.contests.kind import Kinds
from kabal_server.core.clock import Clock
from kabal_server.core.routing import Follower
from kabal_server.core.shared_reads import SharedReads
from kabal_server.core.tasks import Tasks
from kabal_server.core.transaction import Snapshot, Transactions

from .views import lobby_of
from .visitors import Visitors

FRESH_MS: Final = 2000
SENT_EACH_ROUND: Final = 2000
"""A larger crowd takes turns, so that the cost of a round does not grow with it."""
SENT_AT_ONCE: Final = 50
"""The rest wait for the event loop's next turn, so that moves get in between."""


class View(NamedTuple):
    lobby: Lobby
    frame: bytes
    read_ms: int


class SharedView:
    def __init__(self, node_id: str, transactions: Transactions, kinds: Kinds, clock: Clock, tasks: Tasks) -> None:
        self._transactions, self._kinds, self._clock = transactions, kinds, clock
        self._reads = SharedReads(lambda _key, _askers: self._read_unless_fresh(), tasks)
        self._visitors = Visitors(node_id, transactions)
        self._latest: View | None = None
        self._followers: dict[Follower, bytes] = {}
        """The frame that each has last been sent, the longest ago first."""

    async def current(self) -> View:
        return self._fresh() or await self._reads.get("lobby", "")

    async def current_at(self, at: Snapshot) -> View:
        """For one who has a snapshot open, and so may not wait for another's read."""
        if fresh := self._fresh():
            return fresh
        read_ms, lobby = self._clock.monotonic_ms(), await lobby_of(at, self._kinds)
        self._latest = view = View(lobby, encode(lobby), read_ms)
        return view

    async def follow(self, follower: Follower, *, named: bool) -> Lobby:
        self.unfollow(follower)
        if named:
            self._visitors.followers.add(follower)
        self._followers[follower] = b""
        view = await self.current()
        if follower in self._followers:
            self._followers[follower] = view.frame
        return view.lobby

    def unfollow(self, follower: Follower) -> None:
        self._followers.pop(follower, None)
        self._visitors.followers.discard(follower)

    def is_followed(self) -> bool:
        return bool(self._followers or self._visitors.saved)

    async def tell_followers(self) -> None:
        await self._visitors.save()
        if not self._followers:
            return
        frame = (await self.current()).frame
        behind = (follower for follower, sent in self._followers.items() if sent != frame)
        for count, follower in enumerate(list(islice(behind, SENT_EACH_ROUND)), 1):
            if self._followers.pop(follower, None) is not None:
                self._followers[follower] = frame
                follower.send_frame(frame)
            if count % SENT_AT_ONCE == 0:
                await asyncio.sleep(0)

    def _fresh(self) -> View | None:
        view = self._latest
        return view if view and self._clock.monotonic_ms() - view.read_ms < FRESH_MS else None

    async def _read_unless_fresh(self) -> View:
        return self._fresh() or await self._transactions.read_now(self.current_at)
