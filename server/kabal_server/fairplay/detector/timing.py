"""What the times of a run's moves say: its pace, its bursts, its evenness, its first move and its undos."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from statistics import fmean
from typing import Final, NamedTuple

from .case import Burst, Case, Finding

LEAST_DECISIONS: Final = 10
"""Fewer than this say nothing about a pace."""
LINK_DELAY_MS: Final = 4000
"""How long a move may be on its way over a link that is answering pings."""
EVEN_SPREAD: Final = 0.3
"""The standard deviation of the pauses, as a share of their mean, below which they are suspiciously alike."""
QUICK_START_MS: Final = 1000


class Decision(NamedTuple):
    seq: int
    ms: int
    pause_ms: int


def is_routine(move: str) -> bool:
    """Autoplay, or a key held down, makes these as fast as it likes."""
    return move in ("undo", "restart") or move.endswith("-f")


def timing_findings(case: Case) -> Iterator[Finding]:
    decisions = _decisions(case)
    enough = len(decisions) >= LEAST_DECISIONS
    if decisions:
        yield _pace(case, decisions)
        first = Finding("first_move.waited", {"seconds": _seconds(decisions[0].ms)}, moves=(1, decisions[0].seq))
        yield first._replace(strength="weak", weight=8) if enough and decisions[0].ms < QUICK_START_MS else first
    if enough:
        yield _fastest_stretch(case, decisions)
        yield from _evenness(decisions)
        bursts = (found for burst in case.bursts if (found := _burst(case, decisions, burst)))
        yield from sorted(bursts, key=lambda found: (found.strength != "strong", -found.params["decisions"]))[:3]
    yield Finding("undos.counted", {"undos": case.moves.count("undo"), "restarts": case.moves.count("restart")})


def _decisions(case: Case) -> list[Decision]:
    """The moves that took thought. One that is played again after an undo or a restart took it the first time."""
    decisions, path = [], [0]
    known: dict[tuple[int, str], int] = {}
    for seq, (move, (last_ms, ms)) in enumerate(zip(case.moves, pairwise([0, *case.times]), strict=True), 1):
        if move in ("undo", "restart"):
            del path[-1 if move == "undo" else 1 :]
            continue
        path.append(known.setdefault((path[-1], move), seq))
        if path[-1] == seq and not is_routine(move):
            decisions.append(Decision(seq, ms, ms - last_ms))
    return decisions


def _pace(case: Case, decisions: list[Decision]) -> Finding:
    params = {"decisions": len(decisions), "seconds": _seconds(case.times[-1])}
    hand_ms = len(decisions) * case.ms_per_decision
    if len(decisions) < LEAST_DECISIONS or case.times[-1] >= 2 * hand_ms:
        return Finding("pace.whole", params)
    if case.times[-1] >= hand_ms or case.interrupted:
        return Finding("pace.quick", params, "weak", 20)
    return Finding("pace.impossible", params, "strong")


def _fastest_stretch(case: Case, decisions: list[Decision]) -> Finding:
    stretches = zip(decisions, decisions[LEAST_DECISIONS - 1 :], strict=False)
    first, last = min(stretches, key=lambda ends: ends[1].ms - ends[0].ms)
    params = {"decisions": LEAST_DECISIONS, "seconds": _seconds(last.ms - first.ms)}
    return Finding("pace.stretch", params, moves=(first.seq, last.seq))


def _evenness(decisions: list[Decision]) -> Iterator[Finding]:
    pauses = [decision.pause_ms for decision in decisions[1:]]
    if mean := fmean(pauses):
        spread = fmean([(pause - mean) ** 2 for pause in pauses]) ** 0.5 / mean
        params = {"seconds": _seconds(mean), "percent": round(100 * spread)}
        yield (
            Finding("evenness.even", params, "weak", 25) if spread < EVEN_SPREAD else Finding("evenness.varied", params)
        )


def _burst(case: Case, decisions: list[Decision], burst: Burst) -> Finding | None:
    since = _before_reconnection(case, burst.seq) if burst.since_ms is None else burst.since_ms
    made = decisions[bisect_left(decisions, (burst.seq,)) :]
    if len(made) < LEAST_DECISIONS:
        return None
    # The stretch that most outruns a hand.
    count, last = max(enumerate(made, 1), key=lambda it: it[0] * case.ms_per_decision - it[1].ms)
    if count < LEAST_DECISIONS:
        return None
    params = {"decisions": count, "seconds": _seconds(last.ms - made[0].ms)}
    impossible, moves = count * case.ms_per_decision > last.ms - max(0, since), (made[0].seq, last.seq)
    if case.interrupted:
        return Finding("burst.clock_stopped", params, moves=moves)
    if burst.dropped:
        params["silent"] = _seconds(made[0].ms - max(0, since))
        key = "burst.too_many_for_drop" if impossible else "burst.after_drop"
        return Finding(key, params, "strong" if impossible else "none", moves=moves)
    return Finding("burst.live_link", params, "strong" if impossible else "weak", 15, moves)


def _before_reconnection(case: Case, seq: int) -> int:
    """The old connection may have delivered the first of the queued moves, so look back past its last ones."""
    last = min(seq - 2, len(case.times) - 1)
    while last > 0 and case.times[last] - case.times[last - 1] < case.ms_per_decision:
        last -= 1
    return case.times[last - 1] - LINK_DELAY_MS if last > 0 else 0


def _seconds(ms: float) -> float:
    return round(ms / 1000, 1)
