"""What only the client knows of a player, and so must keep if it is to outlive the program."""

import asyncio
from typing import Final, Protocol

from pydantic import BaseModel

SAVE_AFTER_SECONDS: Final = 0.3
"""Longer than most answers take, so that nothing is written while the link is good."""


class UnansweredMoves(BaseModel):
    run: str
    seq: int
    """How many moves the server had answered before these."""
    moves: list[str]


class Memory(BaseModel):
    unanswered: UnansweredMoves | None = None
    dismissed: str | None = None
    """The last ended run that the player put away."""


class MemoryStore(Protocol):
    def load(self, player_id: str) -> Memory: ...

    def save(self, player_id: str, memory: Memory) -> None: ...


class Remembering(Protocol):
    player_id: str
    in_control: bool

    @property
    def memory(self) -> Memory: ...

    def recall(self, memory: Memory) -> None: ...


class MemorySaver:
    """Writes a state's memory to a store, soon after it has changed."""

    def __init__(self, state: Remembering, store: MemoryStore) -> None:
        self._state, self._store = state, store
        self._saved = Memory()
        self._timer: asyncio.TimerHandle | None = None

    def restore(self, player_id: str) -> None:
        self._saved = self._store.load(player_id)
        self._state.recall(self._saved)

    def save_soon(self) -> None:
        self._timer = self._timer or asyncio.get_running_loop().call_later(SAVE_AFTER_SECONDS, self.save)

    def save(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
        # Only the client in control writes, for another on this machine may share the store.
        if self._state.in_control and (memory := self._state.memory) != self._saved:
            self._store.save(self._state.player_id, memory)
            self._saved = memory
