"""Live progress, merged: a rival gets a few messages a second, however many players move however fast."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from typing import Final, TypeAlias

from pydantic_core import to_json

from kabal_server.cluster.hub import Hub
from kabal_server.core.clock import Clock
from kabal_server.core.events import Advances
from kabal_server.core.routing import Follower

from .live_run import LiveRun

INTERVAL_MS: Final = 200
CONTESTS_A_BATCH: Final = 64
"""Each batch has its own timer, so that a busy server never stops to tell everyone at once."""

_Advance: TypeAlias = tuple[str, str, int, int]
_Batch: TypeAlias = list[str]


class ProgressFeed:
    def __init__(self, clock: Clock, hub: Hub) -> None:
        self._clock, self._hub = clock, hub
        self._advanced: dict[str, dict[str, _Advance]] = {}
        """By contest, and then by run."""
        self._batch: _Batch = []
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
        if (advanced := self._advanced.get(run.contest_id)) is None:
            advanced = self._advanced[run.contest_id] = {}
            if not 0 < len(self._batch) < CONTESTS_A_BATCH:
                self._batch = []
                self._clock.call_later(INTERVAL_MS, partial(self._publish, self._batch))
            self._batch.append(run.contest_id)
        advanced[run.id] = (run.contest_id, run.player_id, home, moves)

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

    def _publish(self, batch: _Batch) -> None:
        advances = [advance for contest_id in batch for advance in self._advanced.pop(contest_id).values()]
        batch.clear()
        self._hub.publish([Advances(advances)])
