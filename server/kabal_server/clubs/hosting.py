"""A club's tournaments. Their organisers are the club's, and each change of those goes into their logs."""

from typing import Final

from kabal_engine import Refusal
from kabal_protocol.tournaments.log import Entry
from kabal_server.core.transaction import Transaction
from kabal_server.tournaments import log_repo
from kabal_server.tournaments import repo as tournaments_repo
from kabal_server.tournaments.scoring import save
from kabal_server.tournaments.tournament import Tournament
from kabal_server.tournaments.wiring import Parts

from . import repo
from .access import as_organiser

MOST_UNFINISHED: Final = 10
FINISHED_KEPT_IN_STEP: Final = 10
"""An older tournament learns of a change of organisers when someone next directs it."""


class Hosting:
    def __init__(self, parts: Parts) -> None:
        self._scorer, self._entries, self.call_off = parts.scorer, parts.entries, parts.tournaments.call_off

    async def adopt(self, tx: Transaction, tournament: Tournament, player_id: str, typed_club: str) -> None:
        """A player is making a tournament in a club's name."""
        club = await as_organiser(tx.db, typed_club, player_id)
        if len(await tournaments_repo.unfinished_in_club(tx.db, club.code)) >= MOST_UNFINISHED:
            raise Refusal.of("server_full.club_tournaments", most=MOST_UNFINISHED)
        tournament.club = club.code
        await self.follow_organisers(tx, tournament)
        await save(tx, tournament)

    async def organisers_changed(self, tx: Transaction, club_code: str) -> None:
        codes = await tournaments_repo.unfinished_in_club(tx.db, club_code)
        for code in codes + await repo.latest_finished(tx.db, club_code, FINISHED_KEPT_IN_STEP):
            if await log_repo.takes_rulings(tx.db, code):
                await self.follow_organisers(tx, await tournaments_repo.tournament_by_code(tx.db, code))

    async def follow_organisers(self, tx: Transaction, tournament: Tournament) -> None:
        if not tournament.club:
            return
        wanted = await repo.organisers_of(tx.db, tournament.club)
        present = await tournaments_repo.organisers_of(tx.db, tournament.code)
        for player_id in [it for it in wanted + present if (it in wanted) != (it in present)]:
            appointed = player_id in wanted
            await tournaments_repo.ensure_member(tx.db, tournament.code, player_id)
            await tournaments_repo.update_members(tx.db, tournament.code, [player_id], organiser=appointed)
            entry = Entry(action="add_organiser" if appointed else "drop_organiser", player=player_id)
            await self._scorer.log(tx, tournament, entry)
            await save(tx, tournament, also=player_id)

    async def take_out(self, tx: Transaction, club_code: str, player_id: str, *, removed: bool) -> None:
        """Of the coming tournaments, as if they had never entered. One who leaves may play out what has begun."""
        for code in await tournaments_repo.unfinished_in_club(tx.db, club_code):
            tournament = await tournaments_repo.tournament_by_code(tx.db, code)
            member = await tournaments_repo.member(tx.db, code, player_id)
            if not member or member.status in (None, "removed"):
                continue
            if tournament.state == "open":
                await tournaments_repo.update_members(tx.db, code, [player_id], status=None)
                await save(tx, tournament, also=player_id)
            elif removed:
                await self._entries.remove(tx, code, player_id)

    async def refuse_removed(self, tx: Transaction, tournament: Tournament, player_id: str) -> None:
        """Not even as a guest, for they may have seen the join code."""
        if tournament.club and await repo.role_of(tx.db, tournament.club, player_id) == "removed":
            raise Refusal.of("not_member.removed")
