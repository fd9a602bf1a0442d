"""How long a tournament waits for a ruling on a held run, and what it does when none comes."""

from typing import Final

from kabal_protocol.tournaments.log import Entry
from kabal_server.contests.repo import entries_in
from kabal_server.core.transaction import Transaction

from . import bracket_repo, log_repo, tables
from .scoring import Scorer, rest
from .tournament import RULING_PATIENCE_MS, Tournament

MOST_REPLAYS: Final = 2
"""For one player's held runs in one match. Or one who is always held could keep a bracket going for ever."""


async def awaits_ruling(tx: Transaction, tournament: Tournament) -> bool:
    """Ask before a table is made final, or a cup's knockout is drawn from it. A pause holds the wait too."""
    progress = tournament.progress
    if progress.held_until is None and not tournament.seeded and await tables.hold_decides(tx.db, tournament):
        progress.held_until = tx.now + RULING_PATIENCE_MS
    return progress.held_until is not None and (tournament.state == "paused" or tx.now < progress.held_until)


async def wait_afresh(tx: Transaction, tournament: Tournament) -> None:
    if tournament.progress.held_until:
        tournament.progress.held_until = tx.now + RULING_PATIENCE_MS
    held = await bracket_repo.held_matches(tx.db, tournament.code)
    for match in held:
        if match.held_until and match.held_until > (tournament.paused_at or 0):
            match.held_until = tx.now + RULING_PATIENCE_MS
    await bracket_repo.save_matches(tx.db, tournament.code, held)


async def stop_waiting(tx: Transaction, scorer: Scorer, tournament: Tournament) -> bool:
    """Have each duel of the bracket that has waited its time played again. Returns whether there was one."""
    due = [it for it in await bracket_repo.held_matches(tx.db, tournament.code, tx.now) if not it.live]
    if not due or tournament.state != "running":
        return False
    log = await log_repo.about(tx.db, tournament.code, [log_repo.REPLAYS])
    replays = [(it.round, it.slot, it.player) for it in log]
    for match in due:
        duel = match.held_duel or ""
        (run,) = (it.id for it in await entries_in(tx.db, duel) if it.player_id == match.held)
        action = (
            "replay_held" if replays.count((match.round, match.slot, match.held)) < MOST_REPLAYS else "forfeit_held"
        )
        entry = Entry(action=action, round=match.round, slot=match.slot, player=match.held, run=run, contests=[duel])
        await scorer.log(tx, tournament, entry)
    players = [player for match in due for player in match.players if player]
    await rest(tx, tournament, players)
    await tables.count_duels(tx, tournament, players)
    return True
