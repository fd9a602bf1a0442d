"""The moderators' queue: what waits for a decision, and in which order."""

from collections import defaultdict
from collections.abc import Set
from typing import Final

from kabal_protocol.moderation.messages import ModerationQueue
from kabal_protocol.moderation.parts import Case, QueueItem
from kabal_protocol.parts import Player
from kabal_server.contests.kind import Kinds
from kabal_server.core.days import DAY_MS
from kabal_server.core.ids import first_id_at
from kabal_server.core.transaction import Snapshot

from . import repo, search_repo
from .search_repo import FoundRun

SHOWN: Final = 50
CASES_SHOWN: Final = 3
LEAST_SUSPICION: Final = 40
DOUBTFUL_FOR_MS: Final = 7 * DAY_MS
_MOST_READ: Final = 300


async def queue(
    at: Snapshot, kinds: Kinds, viewer: str | None, tournament: str | None = None, settled: Set[str] = frozenset()
) -> ModerationQueue:
    """It leaves out whatever is about the viewer, and the runs that are `settled`."""
    waiting: dict[tuple[str, str | None], list[Case]] = defaultdict(list)
    open_cases = await repo.open_cases(at.db, tournament, _MOST_READ)
    held = await search_repo.held_runs(at.db, kinds, tournament, _MOST_READ)
    for case in open_cases:
        waiting[case.player.id, case.run].append(case)
    since = "" if tournament else first_id_at(at.wall - DOUBTFUL_FOR_MS)
    found = [
        *await search_repo.ended_runs(at.db, kinds, [run for _, run in waiting if run]),
        *held,
        *await search_repo.doubtful_wins(at.db, kinds, tournament, since, LEAST_SUSPICION, SHOWN + 1),
    ]

    def item(player: Player, run: FoundRun | None) -> QueueItem:
        cases, suspicion = waiting.get((player.id, run.run if run else None), []), run.suspicion if run else 0
        return QueueItem(player=player, run=run, suspicion=suspicion, cases=cases[:CASES_SHOWN], waiting=len(cases))

    runs = {it.run: it for it in found if it.run not in settled}.values()
    items = [item(cases[0].player, None) for (_, run), cases in waiting.items() if not run]
    items += [item(Player(id=run.player, name=run.name, bot=run.bot), run) for run in runs]
    items = sorted((it for it in items if it.player.id != viewer), key=_urgency)
    return ModerationQueue(items=items[:SHOWN], more=len(items) > SHOWN or _MOST_READ in (len(open_cases), len(held)))


def _urgency(item: QueueItem) -> tuple[bool, bool, bool, int, int]:
    appealed, held = any(case.kind == "appeal" for case in item.cases), bool(item.run and item.run.status == "held")
    return not appealed, not (appealed or held), not (appealed or held or item.cases), -item.suspicion, -item.waiting
