"""What the automatic holds would do to a server's stored runs. It changes nothing."""

import asyncio
import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Final, NamedTuple

from kabal_server.core.database import Store

from . import repo
from .backlog import stored_case
from .judge import LEAST_HOME

_Z: Final = 1.96


class WouldHold(NamedTuple):
    run: str
    name: str
    game: str
    status: str
    signs: list[str]


@dataclass
class Report:
    ms_per_decision: int
    examined: Counter[str] = field(default_factory=Counter)
    """By the status that the runs have now."""
    would_hold: list[WouldHold] = field(default_factory=list)


async def report_on(store: Store, ms_per_decision: int, most: int, on_progress: Callable[[int, int], object]) -> Report:
    """Of the latest runs that could have been held, those from before there was evidence too."""
    from .detector.examination import examine  # A server loads this module, but leaves searching to its workers.

    runs = await store.read(lambda db: repo.latest_judged_runs(db, LEAST_HOME, most))
    report = Report(ms_per_decision)
    for done, listed in enumerate(runs):
        on_progress(done, len(runs))
        run, case = await store.read(partial(stored_case, run_id=listed.run, ms_per_decision=ms_per_decision))
        findings = await asyncio.to_thread(examine, case, thorough=False)
        report.examined[run.status] += 1
        if strong := sorted({found.key.partition(".")[0] for found in findings if found.strength == "strong"}):
            report.would_hold.append(WouldHold(run.id, listed.name, case.game, run.status, strong))
    return report


def interval(count: int, total: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share."""
    middle = count + _Z**2 / 2
    spread = _Z * math.sqrt(count * (total - count) / total + _Z**2 / 4)
    return max(0, (middle - spread) / (total + _Z**2)), min(1, (middle + spread) / (total + _Z**2))
