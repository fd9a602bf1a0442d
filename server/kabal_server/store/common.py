"""What the two stores share."""

import re
from collections.abc import Sequence
from typing import Final

from kabal_server.core.database import Db, JournalRow

PARAMETER: Final = re.compile(r"'[^']*'|(?:\b(?P<negated>NOT\s+)?(?P<listed>IN)\s+)?:(?P<name>\w+)", re.IGNORECASE)
"""A `:name`, with any `IN` or `NOT IN` before it. Quoted text matches too, with no name, so that it is passed over."""


async def refused_writers(db: Db, rows: Sequence[JournalRow]) -> set[tuple[str, int]]:
    """When a batch has not gone in whole: which runs and epochs were refused, rather than merely repeated."""
    writers = {(row.run_id, row.epoch) for row in rows}
    ids = [run for run, _ in writers]
    live = await db.all("SELECT id, epoch FROM runs WHERE id IN :ids AND outcome IS NULL", ids=ids)
    return writers - {(run["id"], run["epoch"]) for run in live}
