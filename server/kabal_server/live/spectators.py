"""This node's spectators. However many watch one contest, a change to it is read once."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from kabal_engine import Refusal
from kabal_protocol import encode
from kabal_protocol.messages import ContestState
from kabal_server.core.tasks import Tasks

from .progress import Follower, ProgressFeed


class Spectators:
    def __init__(
        self, read_state: Callable[[str], Awaitable[ContestState]], progress: ProgressFeed, tasks: Tasks
    ) -> None:
        """`read_state` is given a code or a contest's id, and raises Refusal if there is no such thing."""
        self._read_state, self._progress, self._tasks = read_state, progress, tasks
        self._watching: dict[str, set[Follower]] = {}
        self._codes: dict[Follower, str] = {}
        self._stale: dict[str, bool] = {}
        """The codes being read, and whether each has changed again since."""

    async def enter(self, spectator: Follower, code: str) -> ContestState:
        self.leave(spectator)
        # In first, so that no change is missed during the read.
        self._watching.setdefault(code, set()).add(spectator)
        self._codes[spectator] = code
        try:
            state = await self._read(code)
        except Refusal:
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
                with suppress(Refusal):
                    state = await self._read(code)
                    frame = encode(state)
                    for spectator in self._watching.get(code, ()):
                        self._progress.follow(spectator, state.contest)
                        spectator.send_frame(frame)
        finally:
            del self._stale[code]

    async def _read(self, code: str) -> ContestState:
        state = await self._read_state(code)
        state.code = code
        return state
