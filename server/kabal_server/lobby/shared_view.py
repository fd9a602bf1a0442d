"""This node's one copy of the lobby, which is read and encoded once however many ask for it or follow it."""

from itertools import islice
from typing import Final, NamedTuple

from kabal_protocol import encode
from kabal_protocol.lobby.messages import Lobby
from kabal_server.contests.kind import Kinds
from kabal_server.core.clock import Clock
from kabal_server.core.routing import Follower
from kabal_server.core.shared_reads import SharedReads
from kabal_server.core.tasks import Tasks, with_pauses
from kabal_server.core.transaction import Snapshot, Transactions

from . import repo
from .views import lobby_of

FRESH_MS: Final = 2000
SENT_EACH_ROUND: Final = 2000
"""A larger crowd takes turns, so that the cost of a round does not grow with it."""
SAVED_AT_ONCE: Final = 500


class View(NamedTuple):
    lobby: Lobby
    frame: bytes
    read_ms: int


class SharedView:
    def __init__(self, node_id: str, transactions: Transactions, kinds: Kinds, clock: Clock, tasks: Tasks) -> None:
        self._node_id, self._transactions, self._kinds, self._clock = node_id, transactions, kinds, clock
        self._reads = SharedReads(lambda _key, _askers: self._read_unless_fresh(), tasks)
        self._visitors: set[Follower] = set()
        """Those who have the lobby open. The store has a copy of their ids, from which every node names them."""
        self._saved: set[str] = set()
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
            self._visitors.add(follower)
        self._followers[follower] = b""
        view = await self.current()
        if follower in self._followers:
            self._followers[follower] = view.frame
        return view.lobby

    def unfollow(self, follower: Follower) -> None:
        self._followers.pop(follower, None)
        self._visitors.discard(follower)

    def is_followed(self) -> bool:
        return bool(self._followers or self._saved)

    async def tell_followers(self) -> None:
        await self._save_visitors()
        if not self._followers:
            return
        frame = (await self.current()).frame
        behind = (follower for follower, sent in self._followers.items() if sent != frame)
        async for follower in with_pauses(islice(behind, SENT_EACH_ROUND), every=50):
            if self._followers.pop(follower, None) is not None:
                self._followers[follower] = frame
                follower.send_frame(frame)

    async def _save_visitors(self) -> None:
        present = {follower.caller.player_id for follower in self._visitors} - {""}
        come, gone = list(present - self._saved)[:SAVED_AT_ONCE], list(self._saved - present)[:SAVED_AT_ONCE]
        if come or gone:
            await self._transactions.write(lambda tx: repo.change_visitors(tx.db, self._node_id, come, gone))
            self._saved = self._saved.union(come).difference(gone)

    def _fresh(self) -> View | None:
        view = self._latest
        return view if view and self._clock.monotonic_ms() - view.read_ms < FRESH_MS else None

    async def _read_unless_fresh(self) -> View:
        return self._fresh() or await self._transactions.read_now(self.current_at)
