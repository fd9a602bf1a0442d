"""How long a tournament waits for a ruling on a held run, and what it does when none comes."""

from typing import Final

from kabal_protocol.tournaments.log import Entry
from kabal_server.contests.repo import entries_in
from kabal_server.core.transaction import Transaction

from . import log_repo
from .scoring import Scorer, rest
from .tournament import RULING_PATIENCE_MS, Tournament

MOST_REPLAYS: Final = 2
"""For one player's held runs in one match. Or one who is always held could keep a bracket going for ever."""


async def awaits_ruling(tx: Transaction, scorer: Scorer, tournament: Tournament) -> bool:
    """Ask before a table is made final, or a cup's knockout is drawn from it. A pause holds the wait too."""
    progress = tournament.progress
    if progress.held_until is None and not tournament.seeded and await scorer.hold_decides(tx, tournament):
        progress.held_until = tx.now + RULING_PATIENCE_MS
    return progress.held_until is not None and (tournament.state == "paused" or tx.now < progress.held_until)


def wait_afresh(tx: Transaction, tournament: Tournament) -> None:
    if tournament.progress.held_until:
        tournament.progress.held_until = tx.now + RULING_PATIENCE_MS
    for match in tournament.progress.bracket:
        if match.held_until and match.held_until > (tournament.paused_at or 0):
            match.held_until = tx.now + RULING_PATIENCE_MS


async def stop_waiting(tx: Transaction, scorer: Scorer, tournament: Tournament) -> bool:
    """Have each duel of the bracket that has waited its time played again. Returns whether there was one."""
    due = [it for it in tournament.progress.bracket if it.held_until and it.held_until <= tx.now and not it.live]
    if not due or tournament.state != "running":
        return False
    log = await log_repo.log_of(tx.db, tournament.code, [])
    replays = [(it.round, it.slot, it.player) for it in log if it.action == "replay_held"]
    for match in due:
        duel = match.held_duel or ""
        (run,) = (it.id for it in await entries_in(tx.db, duel) if it.player_id == match.held)
        action = (
            "replay_held" if replays.count((match.round, match.slot, match.held)) < MOST_REPLAYS else "forfeit_held"
        )
        entry = Entry(action=action, round=match.round, slot=match.slot, player=match.held, run=run, contests=[duel])
        await scorer.log(tx, tournament, entry)
        await rest(tx, tournament, [it for it in match.players if it])
    await scorer.rescore(tx, tournament)
    return True
