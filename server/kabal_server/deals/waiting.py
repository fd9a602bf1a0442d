"""A line for each stock of deals that runs dry. Only those at its head are tried, so waiting costs nothing."""

import logging
from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field
from itertools import count
from typing import Final

from kabal_engine import GAMES, Game
from kabal_engine.grade import GRADES, Grade
from kabal_server.core.clock import PlayClock
from kabal_server.core.database import StoreUnavailable
from kabal_server.core.events import Event, Tell
from kabal_server.core.scheduler import Scheduler
from kabal_server.core.transaction import Transaction

from .dealer import Dealer, NoDeal, Purpose, Secret, Shortage, TakingTurns
from .stock import Stock

PATIENCE_MS: Final = 10_000
"""After this, anyone may take from the reserve, so that a stream of quick matches starves nobody."""
NEWS_MS: Final = 5000
"""How often players are told that their place has changed."""

Retry = Callable[[], Awaitable[bool]]
"""Tries again. It returns True when the wait is over, False to let others pass, and raises NoDeal to go on waiting."""


@dataclass(order=True, slots=True)
class _Waiter:
    turn: tuple[bool, int, int, int]
    """Dailies first, then one from each address in every lap, and within a lap by the time of asking."""
    address: str = field(compare=False)
    key: Hashable = field(compare=False)
    players: list[str] = field(compare=False)
    shortage: Shortage = field(compare=False)
    retry: Retry = field(compare=False)
    not_before: int = field(compare=False)
    waited_from: int = field(compare=False)
    """One who is let in ahead of others has waited as long as they, or the whole line would wait for their patience."""
    told_place: int = field(default=1, compare=False)


class DealLine:
    """A dealer that lets nobody jump the line."""

    def __init__(
        self,
        dealer: Dealer,
        scheduler: Scheduler,
        play_clock: PlayClock,
        publish: Callable[[list[Event]], None],
        address_of: Callable[..., str],
    ) -> None:
        self._dealer, self._play_clock, self._publish, self._address_of = dealer, play_clock, publish, address_of
        self._in_turns = TakingTurns(dealer, address_of)
        self._waiters: dict[Hashable, _Waiter] = {}
        self._lines: dict[Stock, list[_Waiter]] = {Stock(game, it): [] for game in GAMES for it in (None, *GRADES)}
        self._purposes: Counter[tuple[Stock, Purpose]] = Counter()
        self._being_served: _Waiter | None = None
        self._pool_was_asked = False
        self._numbers = count()
        self._serving = scheduler.every(250, self._serve, lambda: self._waiters)
        self.serve_now = self._serving.run_now
        scheduler.every(NEWS_MS, self._tell_places, lambda: self._waiters)

    def __contains__(self, key: Hashable) -> bool:
        return key in self._waiters

    async def deal(
        self, tx: Transaction, game: Game, purpose: Purpose, players: list[str], grade: Grade | None = None
    ) -> Secret:
        if purpose == "tournament":
            return await self._in_turns.deal(tx, game, purpose, players, grade)  # They have a stock of their own.
        served = self._being_served
        if served and served.shortage.stock != Stock(game.id, grade):
            served = None  # A room whose host has changed its game or grade must join the other line.
        if served and (purpose == "daily" or not set(served.players).isdisjoint(players)):
            self._pool_was_asked = True
            purpose = purpose if purpose == "daily" else self._purpose_of(served)
        elif self.would_wait(game.id, purpose, grade):
            raise NoDeal(Shortage(game.id, purpose, grade=grade))
        return await self._dealer.deal(tx, game, purpose, players, grade)

    def would_wait(self, game: str, purpose: Purpose, grade: Grade | None = None) -> bool:
        """A quick match passes those who are leaving the reserve to it, and a daily passes everyone."""
        stock = Stock(game, grade)
        if purpose == "daily" or not (line := self._lines[stock][:1]):
            return False
        return purpose == "casual" or self._purposes[stock, "quick"] > 0 or self._purpose_of(line[0]) != "casual"

    def join(
        self, key: Hashable, players: list[str], shortage: Shortage, retry: Retry, *, since_at: int | None = None
    ) -> None:
        """Tells the players their place."""
        self.leave(key)
        now, address, line = self._play_clock.now(), self._address_of(*players), self._lines[shortage.stock]
        # One who has waited already keeps their turn.
        lap = next(
            (it.turn[1] + 1 for it in reversed(line) if it.address == address and it.turn[2] <= (since_at or now)),
            line[0].turn[1] if line else 0,
        )
        turn = (shortage.purpose != "daily", lap, now if since_at is None else since_at, next(self._numbers))
        waited_from = min(turn[2], line[0].waited_from) if line and turn < line[-1].turn else turn[2]
        waiter = _Waiter(turn, address, key, players, shortage, retry, now + shortage.wait_ms, waited_from)
        self._waiters[key] = waiter
        self._publish([Tell(players, shortage.notice(self._line_up(waiter)))])
        self._serving.wake()

    def leave(self, key: Hashable) -> None:
        if waiter := self._waiters.pop(key, None):
            self._step_aside(waiter)

    def _line_up(self, waiter: _Waiter) -> int | None:
        """Those who are waiting out their own rate limit stand aside until it has passed."""
        if waiter.shortage.wait_ms:
            return None
        line = self._lines[waiter.shortage.stock]
        self._purposes[waiter.shortage.stock, waiter.shortage.purpose] += 1
        insort(line, waiter)
        waiter.told_place = bisect_left(line, waiter) + 1
        return waiter.told_place

    def _step_aside(self, waiter: _Waiter) -> None:
        if not waiter.shortage.wait_ms:
            line = self._lines[waiter.shortage.stock]
            del line[bisect_left(line, waiter)]
            self._purposes[waiter.shortage.stock, waiter.shortage.purpose] -= 1

    def _purpose_of(self, waiter: _Waiter) -> Purpose:
        patient = self._play_clock.now() - waiter.waited_from < PATIENCE_MS
        return "quick" if waiter.shortage.purpose == "casual" and not patient else waiter.shortage.purpose

    async def _serve(self) -> None:
        now = self._play_clock.now()
        for waiter in [it for it in self._waiters.values() if it.shortage.wait_ms and it.not_before <= now]:
            waiter.shortage = waiter.shortage._replace(wait_ms=0)
            self._line_up(waiter)
        for line in self._lines.values():
            only_reserve_left = False
            for waiter in list(line):
                casual = self._purpose_of(waiter) == "casual"
                passed_over = only_reserve_left and waiter.shortage.purpose == "casual"
                if self._waiters.get(waiter.key) is not waiter or passed_over:
                    continue
                if await self._finds_pool_dry(waiter):
                    if not casual:
                        break
                    only_reserve_left = True

    async def _finds_pool_dry(self, waiter: _Waiter) -> bool:
        self._being_served, self._pool_was_asked = waiter, False
        try:
            over = await waiter.retry()
        except NoDeal as none:
            if self._pool_was_asked:
                self._wait_out(waiter, none.shortage.wait_ms)
                return not none.shortage.wait_ms
            over = True  # It is now for other players, who must line up themselves.
        except StoreUnavailable:
            raise
        except Exception:
            logging.getLogger("kabal").exception("Something that was waiting for a deal failed")
            over = True
        finally:
            self._being_served = None
        if over and self._waiters.get(waiter.key) is waiter:
            self.leave(waiter.key)
        return False

    def _wait_out(self, waiter: _Waiter, wait_ms: int) -> None:
        if wait_ms and self._waiters.get(waiter.key) is waiter:
            self._step_aside(waiter)
            waiter.shortage = waiter.shortage._replace(wait_ms=wait_ms)
            waiter.not_before = self._play_clock.now() + wait_ms

    async def _tell_places(self) -> None:
        for line in self._lines.values():
            moved = [(place, waiter) for place, waiter in enumerate(line, 1) if waiter.told_place != place]
            for place, waiter in moved:
                waiter.told_place = place
            self._publish([Tell(waiter.players, waiter.shortage.notice(place)) for place, waiter in moved])
