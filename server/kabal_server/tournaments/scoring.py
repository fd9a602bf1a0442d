"""Writing a tournament's log, and finishing it."""

from typing import Final

from kabal_protocol.replay import Signer
from kabal_protocol.scoring import RULES
from kabal_protocol.tournaments.log import Entry, signed_entry
from kabal_protocol.tournaments.scoresheet import Scoresheet
from kabal_server.core.events import TournamentChanged
from kabal_server.core.transaction import Transaction
from kabal_server.modes.rooms.matches import return_from_match

from . import bracket_repo, listings_repo, log_repo, races_repo, repo, tables
from .tournament import RESULT_MS, Tournament

MOST_ENTRIES: Final = 200_000
"""A tournament whose log is this long starts no more races, and ends."""


class Scorer:
    def __init__(self, signer: Signer) -> None:
        self.signer = signer

    async def log(self, tx: Transaction, tournament: Tournament, entry: Entry) -> None:
        last = await log_repo.last_entry(tx.db, tournament.code) or {"number": 0, "signature": ""}
        entry.tournament, entry.number, entry.time = tournament.code, last["number"] + 1, tx.wall
        entry.version, tournament.progress.full = tournament.progress.rules, entry.number >= MOST_ENTRIES
        await log_repo.add_entry(tx.db, entry, signed_entry(self.signer, entry, last["signature"]))

    async def take_up_rules(self, tx: Transaction, tournament: Tournament) -> bool:
        """One that was made under older rules is played under today's, unless it has had a race."""
        if tournament.progress.rules == RULES or any(it.raced for it in await repo.members_of(tx.db, tournament.code)):
            return False
        tournament.progress.rules = RULES
        await self.log(tx, tournament, Entry(action="rules"))
        return True

    async def finish(self, tx: Transaction, tournament: Tournament) -> None:
        """Also when a ruling has changed the table of one that had finished."""
        await self.take_up_rules(tx, tournament)
        # Points show that some run counts. Otherwise only all of the log can tell whether anyone has won.
        if tournament.has_bracket or not any(
            it.points for it in await repo.members_of(tx.db, tournament.code) if it.in_table
        ):
            await tables.rescore(tx, tournament)
        else:
            tournament.progress.unwon = False
        members = [it for it in await repo.members_of(tx.db, tournament.code) if it.in_table]
        await self.log(tx, tournament, Entry(action="finished", players=[it.player_id for it in members]))
        tournament.state, tournament.finished_wall = "finished", tournament.finished_wall or tx.wall
        tournament.next_at = tournament.paused_at = tournament.progress.held_until = None
        held = await bracket_repo.held_matches(tx.db, tournament.code)
        await bracket_repo.save_matches(
            tx.db, tournament.code, (it.model_copy(update={"held_until": None}) for it in held)
        )
        await return_from_match(tx, tournament.code)
        raced = any(it.raced for it in members)
        ranks = {player: rank for player, rank in tournament.places(members).items() if rank and raced}
        winner = next((player for player, rank in ranks.items() if rank == 1), None)
        tournament.progress.winning_run = await _best_run(tx, tournament, winner) if winner else None
        await repo.save_ranks(tx.db, tournament.code, ranks)
        if ranks or (tournament.progress.round and await listings_repo.was_in_feed(tx.db, tournament.code)):
            await listings_repo.add_to_feed(tx.db, tournament.code)

    async def reopen(self, tx: Transaction, tournament: Tournament) -> None:
        tournament.state, tournament.finished_wall, tournament.progress.winning_run = "running", None, None
        tournament.progress.closed = False
        await repo.save_ranks(tx.db, tournament.code, {})


async def save(tx: Transaction, tournament: Tournament, *, urgent: bool = False, also: str | None = None) -> None:
    """Store a change, and have it sent out. `also` is a player to tell who is no longer involved."""
    tournament.version += 1
    tournament.touched_wall = tx.wall
    watched = tournament.progress.live or (tournament.runs_itself and tournament.state == "running")
    waiting = (tournament.progress.held_until or tournament.next_at) if tournament.state == "running" else None
    tournament.due_at = 0 if watched or tournament.stale else waiting
    await repo.save_tournament(tx.db, tournament)
    tx.events.append(TournamentChanged(tournament.code, urgent, also))


async def rest(tx: Transaction, tournament: Tournament, players: list[str], ms: int = 0) -> None:
    """Start none of their duels for so long, nor before a person can have read what has just happened."""
    await repo.rest_members(tx.db, tournament.code, players, tx.now + max(ms, RESULT_MS), tx.now + ms)


async def _best_run(tx: Transaction, tournament: Tournament, player_id: str) -> str | None:
    db, code = tx.db, tournament.code
    runs = await races_repo.ended_runs(db, code, player_id, MOST_ENTRIES)
    starts = await log_repo.about(db, code, [player_id, log_repo.ROUNDS])
    sheet = Scoresheet(await log_repo.with_rulings(db, code, starts, runs=(it.run for it in runs)))
    contests = set(sheet.contests)
    counted = (it for it in runs if it.moves and it.contest in contests and it.run not in sheet.struck)
    best = min(counted, key=lambda it: it.score.order, default=None)
    return best.run if best else None
