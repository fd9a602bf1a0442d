"""This node's spectators. However many watch one contest, a change to it is read and encoded once."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial

from kabal_engine import Refusal
from kabal_protocol import encode
from kabal_protocol.messages import ContestState
from kabal_server.cluster.hub import Hub
from kabal_server.core.database import StoreUnavailable
from kabal_server.core.events import WatchedChanged
from kabal_server.core.merged_sends import MergedSends
from kabal_server.core.routing import Follower
from kabal_server.core.shared_reads import SharedReads
from kabal_server.core.tasks import Tasks

from .progress import ProgressFeed


class Spectators:
    def __init__(
        self,
        read_state: Callable[[str], Awaitable[ContestState]],
        progress: ProgressFeed,
        tasks: Tasks,
        sends: MergedSends,
        hub: Hub,
    ) -> None:
        """`read_state` is given a code or a contest's id, and raises Refusal if there is no such thing."""
        self._read_state, self._progress, self._tasks, self._sends = read_state, progress, tasks, sends
        self._listen = hub.listen
        hub.subscribe(WatchedChanged, lambda event: self.changed(event.code))
        self._reads = SharedReads(lambda code, _: self._read(code), tasks)
        self._watching: dict[str, set[Follower]] = {}
        self._codes: dict[Follower, str] = {}
        self._stale: dict[str, bool] = {}
        """The codes being read, and whether each has changed again since."""
        self._latest: dict[str, ContestState] = {}
        self._sent: dict[str, object] = {}
        """What was last sent for each code, less what `progress` messages and the clock keep up to date."""

    @property
    def codes(self) -> Iterable[str]:
        return self._watching

    async def enter(self, spectator: Follower, code: str) -> ContestState:
        self.leave(spectator)
        # In first, so that no change is missed during the read.
        self._watching.setdefault(code, set()).add(spectator)
        self._codes[spectator] = code
        self._listen(code)
        try:
            state = await self._reads.get(code, "")
        except (Refusal, StoreUnavailable):
            self.leave(spectator)
            raise
        self._progress.follow(spectator, state.contest)
        return state

    def leave(self, spectator: Follower) -> None:
        if (code := self._codes.pop(spectator, None)) is not None:
            self._progress.follow(spectator, None)
            self._watching[code].discard(spectator)
            if not self._watching[code]:
                del self._watching[code]
                self._sent.pop(code, None)
                self._latest.pop(code, None)

    def changed(self, code: str) -> None:
        if code in self._watching:
            if code not in self._stale:
                self._tasks.spawn(self._refresh(code))
            self._stale[code] = True

    def recheck(self) -> None:
        for code in self._watching:
            self.changed(code)

    async def _refresh(self, code: str) -> None:
        try:
            while self._stale[code]:
                self._stale[code] = False
                with suppress(Refusal, StoreUnavailable):
                    state = await self._reads.get(code, "")
                    gist = state.model_dump(
                        exclude={"elapsed_ms": True, "players": {"__all__": {"foundation", "moves"}}}
                    )
                    if code in self._watching and gist != self._sent.get(code):
                        self._sent[code] = gist
                        self._sends.offer(
                            f"watch {code}", (state.contest, state.closed), partial(self._send, code, state)
                        )
        finally:
            del self._stale[code]

    def _send(self, code: str, state: ContestState) -> int:
        frame, spectators = encode(state), self._watching.get(code, ())
        for spectator in spectators:
            self._progress.follow(spectator, state.contest)
            spectator.send_frame(frame)
        return len(frame) * len(spectators)

    async def _read(self, code: str) -> ContestState:
        try:
            state = await self._read_state(code)
        except Refusal as refusal:
            if refusal.code != "unknown_contest" or code not in self._latest:
                raise
            # The room has closed without a race, so the store keeps nothing of it.
            return self._latest[code].model_copy(update={"players": [], "room_gone": True})
        state.code = code
        if code in self._watching:
            self._latest[code] = state
        return state
