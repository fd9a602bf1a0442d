"""Whether the store and the hub are working. While either is not, play time stands still and players are told."""

import asyncio
import logging
from collections.abc import Callable

from kabal_engine.wording import Sentence
from kabal_protocol.messages import Paused
from kabal_server.core.database import StoreUnavailable

from .clock import PlayClock

log = logging.getLogger("kabal")


class Health:
    def __init__(self, play_clock: PlayClock, tell_everyone: Callable[[Paused], None]) -> None:
        self._play_clock, self._tell_everyone = play_clock, tell_everyone
        self._ready = asyncio.Event()
        self._ready.set()
        self.saving_moves = False
        """While moves wait to be saved, the outage is not over, whatever else works."""

    @property
    def ready(self) -> bool:
        return self._ready.is_set()

    async def until_ready(self) -> None:
        await self._ready.wait()

    def failed(self, outage: StoreUnavailable) -> None:
        if self.ready:
            self._ready.clear()
            self._play_clock.pause()
            log.error("Play is paused, because storage is failing: %s", outage.cause)
            self._tell_everyone(Paused(paused=True, **Sentence.of("paused.stopped").nested))

    def mended(self) -> None:
        if not self.ready:
            self._ready.set()
            self._play_clock.resume()
            log.warning("Storage is working again, and play goes on.")
            self._tell_everyone(Paused(paused=False, **Sentence.of("paused.resumed").nested))
