"""What /metrics gives to Prometheus."""

from collections.abc import Callable
from typing import Final

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest

from kabal_server.core.clock import Clock
from kabal_server.core.fair_queue import Lane
from kabal_server.core.tasks import Tasks

from .overload import Overload

LAG_INTERVAL_MS: Final = 250
_SECONDS: Final = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)


class Metrics:
    def __init__(self, clock: Clock) -> None:
        self.overload = Overload(clock.monotonic_ms)
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def timing(name: str, meaning: str) -> Histogram:
            return Histogram(f"kabal_{name}_seconds", meaning, buckets=_SECONDS, registry=registry)

        self.sockets = Gauge("kabal_sockets", "Open connections.", registry=registry)
        self.runs = Gauge("kabal_runs", "Live runs whose players are on this node.", registry=registry)
        self.ready = Gauge("kabal_ready", "1 while the database is taking writes.", registry=registry)
        self.pool = Gauge("kabal_deal_pool", "Certified deals in stock.", ["game"], registry=registry)
        self.moves = Counter("kabal_moves", "Moves committed.", registry=registry)
        self.move_latency = timing(
            "move_latency", "From arrival to answer, for the longest-waiting move of each commit."
        )
        self.commit = timing("commit", "To commit one batch of moves.")
        self.loop_lag = timing("event_loop_lag", "How late a timer fires.")
        self.work = timing("request_work", "What a request was charged.")
        self.wait = timing("request_wait", "How long a request waited for others' work.")
        self.pauses = Counter("kabal_slowed_seconds", "Pauses for those who are over their share.", registry=registry)
        overloaded = Gauge("kabal_overloaded", "1 for a minute after a request has waited long.", registry=registry)
        overloaded.set_function(lambda: self.overload.present)

    def watch(self, clock: Clock, tasks: Tasks, sockets: Callable[[], int], runs: Callable[[], int]) -> None:
        def measure_lag(due: int | None = None) -> None:
            now = clock.monotonic_ms()
            if due is not None:
                self.loop_lag.observe(max(0, now - due) / 1000)
            if not tasks.stopped:
                clock.call_later(LAG_INTERVAL_MS, lambda: measure_lag(now + LAG_INTERVAL_MS))

        self.sockets.set_function(sockets)
        self.runs.set_function(runs)
        measure_lag()

    def committed(self, moves: int, seconds: float) -> None:
        self.commit.observe(seconds)
        self.moves.inc(moves)

    def answered(self, longest_wait_seconds: float) -> None:
        self.move_latency.observe(longest_wait_seconds)

    def served(self, lane: Lane, worked: float, queued: float, paused: float) -> None:
        self.work.observe(worked)
        self.wait.observe(queued)
        if paused:
            self.pauses.inc(paused)
        self.overload.served(lane, worked, queued, paused)

    def text(self) -> bytes:
        return generate_latest(self._registry)
