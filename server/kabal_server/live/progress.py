"""Live progress, merged: a rival gets a few messages a second, however many players move however fast."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Final

from pydantic_core import to_json

from kabal_server.cluster.hub import Hub
from kabal_server.core.clock import Clock
from kabal_server.core.events import Advances
from kabal_server.core.routing import Follower

from .live_run import LiveRun

INTERVAL_MS: Final = 200


class ProgressFeed:
    def __init__(self, clock: Clock, hub: Hub) -> None:
        self._clock, self._hub = clock, hub
        self._advanced: dict[str, tuple[str, str, int, int]] = {}
        self._followers: dict[str, list[Follower]] = {}
        self._following: dict[tuple[Follower, bool], str] = {}
        hub.subscribe(Advances, self._show)

    def follow(self, follower: Follower, contest_id: str | None, *, own: bool = False) -> None:
        """A session follows at most one contest as a spectator, and one that is its player's `own`."""
        if (old := self._following.pop((follower, own), None)) is not None:
            self._followers[old].remove(follower)
            if not self._followers[old]:
                del self._followers[old]
        if contest_id is not None:
            self._hub.listen(contest_id)
            self._following[follower, own] = contest_id
            self._followers.setdefault(contest_id, []).append(follower)

    @property
    def contests(self) -> Iterable[str]:
        return self._followers

    def note(self, run: LiveRun, home: int, moves: int) -> None:
        if not self._advanced:
            self._clock.call_later(INTERVAL_MS, self._publish)
        self._advanced[run.id] = (run.contest_id, run.player_id, home, moves)

    def _show(self, advances: Advances) -> None:
        by_contest = defaultdict(list)
        for contest_id, player_id, home, moves in advances.runs:
            if contest_id in self._followers:
                by_contest[contest_id].append({"id": player_id, "foundation": home, "moves": moves})
        for contest_id, players in by_contest.items():
            # At a person's pace there is one of these for every move, so its model is not built.
            frame = to_json({"type": "progress", "contest": contest_id, "players": players})
            for follower in self._followers[contest_id]:
                if len(players) > 1 or players[0]["id"] != follower.caller.player_id:
                    follower.send_frame(frame)

    def _publish(self) -> None:
        advanced, self._advanced = self._advanced, {}
        self._hub.publish([Advances(list(advanced.values()))])
