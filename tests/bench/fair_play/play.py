"""A run as its player made it, and as it then reaches the server over a good or a bad link."""

from typing import NamedTuple

from kabal_engine import parse_move
from kabal_server.fairplay.detector.case import Burst
from kabal_server.live.link_watch import QUIET_MS, LinkWatch


class Outage(NamedTuple):
    start: float
    end: float
    reconnects: bool


class Play(NamedTuple):
    moves: list
    made: list
    """When each move was made, in seconds."""
    outages: tuple = ()


class _Bursts(list):
    def burst(self, run_id, seq, since_ms, *, dropped):
        self.append(Burst(seq, since_ms, dropped))


def as_received(play, chance):
    """The times at which the moves arrive, and the bursts that the server's own `LinkWatch` notes."""
    bursts, times, heard = _Bursts(), [], 0
    watch, delay = LinkWatch(bursts, "", 0, 0), chance.uniform(0.01, 0.3)

    def arrival(sent):
        """Frames keep their order, and those sent in an outage wait for its end."""
        nonlocal watch
        at = sent + delay * chance.uniform(0.8, 1.5)
        for outage in play.outages:
            if outage.start <= at < outage.end:
                at = outage.end
                if outage.reconnects and heard < round(at * 1000):
                    watch = LinkWatch(bursts, "", 0, round(at * 1000))
        return max(heard, round(at * 1000))

    for seq, (move, made) in enumerate(zip(play.moves, play.made, strict=True), 1):
        while (pinged := (heard + QUIET_MS) / 1000 + chance.random() + delay) < made:
            heard = arrival(pinged)
            watch.heard(heard)
        heard = arrival(made)
        watch.heard(heard)
        watch.moved(parse_move(str(move)), seq, heard)
        times.append(heard)
    return times, tuple(bursts)
