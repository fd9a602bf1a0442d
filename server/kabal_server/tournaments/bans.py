"""What a ban takes from a player in tournaments is noted, and given back when the ban ends."""

from kabal_protocol.tournaments.log import Entry
from kabal_server.core.transaction import Transaction

from . import bans_repo, closures_repo, repo
from .entries import Entries, is_deserted
from .scoring import Scorer, save
from .tournament import Tournament


async def give_back(tx: Transaction, entries: Entries, scorer: Scorer, player_id: str) -> None:
    """What was played meanwhile stands, and so does an organiser's removal of them."""
    await tx.db.lock(player_id)
    for code, status, organiser in await bans_repo.take_losses(tx.db, player_id):
        tournament, member = await repo.tournament_by_code(tx.db, code), await repo.member(tx.db, code, player_id)
        assert member
        unwanted = tournament.club or await closures_repo.is_closed(tx.db, code)
        if organiser and tournament.state == "finished" and not unwanted and await is_deserted(tx.db, code):
            await take_entries_again(tx, scorer, tournament)
        seeds = tournament.progress.seeds
        has_place = tournament.state != "finished" and (seeds is None or player_id in seeds or member.raced)
        if status in ("entered", "pending") and member.status == "withdrawn" and has_place:
            await entries.set_status(tx, tournament, player_id, status)
        # A club's tournament has the club's organisers.
        if organiser and not (member.organiser or tournament.club):
            await repo.update_members(tx.db, code, [player_id], organiser=True)
            await scorer.log(tx, tournament, Entry(action="add_organiser", player=player_id))
        await save(tx, tournament, also=player_id)


async def take_entries_again(tx: Transaction, scorer: Scorer, tournament: Tournament) -> bool:
    """For one that was called off before any race, unless its start has passed since."""
    if tournament.settings.starts is not None and tournament.settings.starts <= tx.wall:
        return False
    await scorer.reopen(tx, tournament)
    tournament.state, tournament.ends_at = "open", None
    await scorer.log(tx, tournament, Entry(action="reopen", settings=tournament.settings))
    return True
