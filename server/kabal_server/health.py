"""Whether the store is taking writes. While it is not, play time stands still and players are told."""

import logging
from collections.abc import Callable

from kabal_protocol.messages import Paused

from .clock import PlayClock
from .store import StoreUnavailable

log = logging.getLogger("kabal")


class Health:
    def __init__(self, play_clock: PlayClock, tell_everyone: Callable[[Paused], None]) -> None:
        self._play_clock, self._tell_everyone = play_clock, tell_everyone
        self.ready = True

    def failed(self, outage: StoreUnavailable) -> None:
        if self.ready:
            self.ready = False
            self._play_clock.pause()
            log.error("The database is failing, so play is paused: %s", outage.cause)
            message = "The server cannot save just now. The clocks are stopped, and your moves are kept."
            self._tell_everyone(Paused(paused=True, message=message))

    def mended(self) -> None:
        if not self.ready:
            self.ready = True
            self._play_clock.resume()
            log.warning("The database is working again, and play goes on.")
            self._tell_everyone(Paused(paused=False, message="The server is back, and the clocks are running."))
