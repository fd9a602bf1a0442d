"""Undoing what a schedule did while the server believed in a date that has yet to come."""

from typing import Final

from kabal_server.core.transaction import Transaction
from kabal_server.tournaments.lifecycle import Tournaments
from kabal_server.tournaments.repo import tournament_by_code

from . import repo

SLACK_MS: Final = 3_600_000
"""A time that is further ahead than this was not read from a clock that is merely a little fast."""


async def free_slots(tx: Transaction, tournaments: Tournaments, schedule: str, first_slot: str) -> None:
    """Those whose tournaments were made, started or called off too early. Any that people have used stay."""
    for code in (await repo.made_from(tx.db, schedule, first_slot)).values():
        tournament = await tournament_by_code(tx.db, code)
        if tournament.touched_wall > tx.wall + SLACK_MS and not (tournament.state == "open" and tournament.version):
            await tournaments.call_off(tx, code)
            await repo.forget_made(tx.db, code)
