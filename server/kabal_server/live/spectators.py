"""This node's spectators. However many watch one contest, a change to it is read once."""

from contextlib import suppress
from typing import TYPE_CHECKING

from kabal_engine import Refusal
from kabal_protocol import encode
from kabal_protocol.messages import ContestState
from kabal_server.modes.watching import contest_state

if TYPE_CHECKING:
    from kabal_server.net.session import Session
    from kabal_server.net.sessions import Node


class Gallery:
    def __init__(self, node: "Node") -> None:
        self._node = node
        self._watchers: dict[str, set[Session]] = {}
        self._codes: dict[Session, str] = {}
        self._stale: dict[str, bool] = {}
        """The codes being read, and whether each has changed again since."""
        self._shown: dict[str, str] = {}
        """The contest that each code last stood for. It outlives a room that its players have left."""

    async def enter(self, session: "Session", code: str) -> ContestState:
        if session.desk.live and session.desk.live.kind != "practice":
            raise Refusal("run_in_progress", "You cannot watch in the middle of a contest of your own.")
        self.leave(session)
        # In first, so that no change is missed during the read.
        self._watchers.setdefault(code, set()).add(session)
        self._codes[session] = code
        try:
            state = await self._read(code)
        except Refusal:
            self.leave(session)
            raise
        self._node.audience.follow(session, state.contest)
        return state

    def leave(self, session: "Session") -> None:
        if (code := self._codes.pop(session, None)) is not None:
            self._node.audience.follow(session, None)
            self._watchers[code].discard(session)
            if not self._watchers[code]:
                del self._watchers[code]
                self._shown.pop(code, None)

    def changed(self, code: str) -> None:
        if code in self._watchers:
            if code not in self._stale:
                self._node.tasks.spawn(self._refresh(code))
            self._stale[code] = True

    def recheck(self) -> None:
        for code in self._watchers:
            self.changed(code)

    async def _refresh(self, code: str) -> None:
        try:
            while self._stale[code]:
                self._stale[code] = False
                with suppress(Refusal):
                    state = await self._read(code)
                    frame = encode(state)
                    for session in self._watchers.get(code, ()):
                        self._node.audience.follow(session, state.contest)
                        session.send_frame(frame)
        finally:
            del self._stale[code]

    async def _read(self, code: str) -> ContestState:
        node = self._node
        try:
            state = await node.read(contest_state, code, node.play_clock.now())
        except Refusal:
            if code not in self._shown:
                raise
            state = await node.read(contest_state, self._shown[code], node.play_clock.now())
        if state.contest and code in self._watchers:
            self._shown[code] = state.contest
        state.code = code
        return state
