"""Tells a burst of moves on a link that was answering pings from moves that were queued while it was down.

Frames arrive in the order in which they were sent. So a move cannot have been made before the player was last heard
from, give or take the link's delay. Only what is known is noted: a run with no notes is taken to have had no burst.
"""

from typing import Final, Protocol

from kabal_engine import Move

QUIET_MS: Final = 2500
"""A player who has sent nothing for this long is pinged, within another second."""
DROP_MS: Final = 4000
"""A longer silence means that the link was down."""
RECOVERY_MS: Final = 10_000
"""How long queued moves may go on arriving after that."""
BURST_MOVES: Final = 8
BURST_MS: Final = 3000


class RunNotes(Protocol):
    def burst(self, run_id: str, seq: int, since_ms: int | None, *, dropped: bool) -> None: ...

    def shown(self, run_id: str, contest_id: str, address: str, installation: str | None) -> None: ...


class LinkWatch:
    """One session's link during one run."""

    __slots__ = ("_count", "_down_at", "_first", "_heard_at", "_notes", "_starts_at", "_up_at", "run_id")

    def __init__(self, notes: RunNotes, run_id: str, starts_at: int, now: int) -> None:
        self._notes, self.run_id, self._starts_at, self._heard_at = notes, run_id, starts_at, now
        self._down_at: int | None = None
        """When the latest drop began. None if that was before this connection."""
        self._up_at = now if now > starts_at + QUIET_MS else None
        self._first = (0, starts_at - BURST_MS - 1)
        """The move that may turn out to begin a burst, and when it came."""
        self._count = 0

    def is_quiet(self, now: int) -> bool:
        return now - self._heard_at >= QUIET_MS

    def heard(self, now: int) -> None:
        if now - self._heard_at > DROP_MS:
            if not self._recovering(self._heard_at):
                self._down_at = self._heard_at
            self._up_at = now
        self._heard_at = now

    def moved(self, move: Move, seq: int, now: int) -> None:
        if move.kind in ("foundation", "undo", "restart"):
            return
        if now - self._first[1] > BURST_MS:
            self._first, self._count = (seq, now), 0
        self._count += 1
        if self._count == BURST_MOVES:
            self._note_burst(*self._first)

    def _note_burst(self, seq: int, at: int) -> None:
        dropped = self._recovering(at)
        since = self._down_at if dropped else at - DROP_MS
        self._notes.burst(self.run_id, seq, None if since is None else since - self._starts_at, dropped=dropped)
        if dropped:
            self._up_at = self._heard_at  # There may be more in the queue.

    def _recovering(self, at: int) -> bool:
        return self._up_at is not None and at - self._up_at <= RECOVERY_MS
