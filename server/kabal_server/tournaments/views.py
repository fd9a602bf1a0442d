"""A tournament as it is shown: what everyone sees, and what each member sees besides."""

from dataclasses import fields
from functools import cached_property
from typing import Final, Self

from kabal_protocol.tournaments import messages
from kabal_protocol.tournaments.formats.table import Line
from kabal_protocol.tournaments.log import Entry
from kabal_protocol.tournaments.parts import BracketMatch, OwnPart, Ruling, TableRow
from kabal_protocol.tournaments.situation import Situation
from kabal_server.contests.reasons import without_others_reasons
from kabal_server.contests.visibility_repo import people_of_club
from kabal_server.core.transaction import Snapshot

from . import log_repo
from .kinds import MOST_LISTED, TOP_SHOWN
from .reading import Reading
from .ruling_text import ruling_of
from .situation import changes_at, situation_of, wait_of
from .stage import stage_of
from .tournament import Pairing

RULINGS_SHOWN: Final = 20
LAST_MATCHES_SHOWN: Final = 15
_SHOWN_OF_A_LINE: Final = [it.name for it in fields(Line) if it.name in TableRow.model_fields]


class TournamentView:
    """One reading of a tournament, from which any number of players can be shown it."""

    def __init__(self, reading: Reading, rulings: list[Entry], log_length: int, club_people: set[str]) -> None:
        self._reading, self._rulings, self._log_length, self._club_people = reading, rulings, log_length, club_people
        self.tournament, self.members, self._ranks = reading.tournament, reading.members, reading.ranks
        self.now, self.changes_at = reading.now, changes_at(reading)

    @classmethod
    async def read(cls, at: Snapshot, code: str, away_seconds: float) -> Self:
        reading = await Reading.of(at, code, away_seconds)
        rulings = await log_repo.latest_rulings(at.db, code, RULINGS_SHOWN)
        club_people = await people_of_club(at.db, reading.tournament.club)
        return cls(reading, rulings, await log_repo.log_length(at.db, code), club_people)

    @cached_property
    def brief(self) -> messages.Tournament:
        """What is sent out with each change. Its size does not grow with a large field."""
        return self._public(whole=len(self._ranks) <= MOST_LISTED)

    def shown_to(self, player_id: str, *, whole: bool = False) -> messages.Tournament:
        shown = self._public(whole=True) if whole else self.brief
        own = self.own_part(player_id)
        more = {"you": own, "club": self.tournament.club if player_id in self._club_people else None}
        if own is None or not own.organiser:
            return shown.model_copy(update={**more, "rulings": without_others_reasons(self._worded, player_id)})
        having = {
            status: [it.player for it in self.members.values() if it.status == status]
            for status in ("pending", "removed")
        }
        secrets = {"rulings": self._worded, "join_code": self.tournament.join_code, "deals": self.tournament.deals}
        return shown.model_copy(update={**more, **secrets, **having})

    def shows_more_to(self, player_id: str) -> bool:
        """Than `brief` and their own part."""
        organises = player_id in self.members and self.members[player_id].organiser
        return organises or player_id in self._club_people or any(it.player == player_id for it in self._rulings)

    def own_part(self, player_id: str) -> OwnPart | None:
        if not (member := self.members.get(player_id)) or not (member.organiser or member.status):
            return None
        wait, rival = wait_of(self._reading, member), self._reading.rival_of(member)
        stage = stage_of(self._reading, to_organiser=True) if member.organiser else self._stage
        return OwnPart(
            organiser=member.organiser,
            status=member.status,
            row=self._row(player_id) if player_id in self._ranks else None,
            waiting_for=wait.reason,
            next_at=wait.until,
            rival=rival.player if rival else None,
            situation=situation_of(self._reading, member, wait, stage),
        )

    @cached_property
    def _stage(self) -> Situation:
        return stage_of(self._reading)

    @cached_property
    def _worded(self) -> list[Ruling]:
        named = {it for entry in self._rulings for it in (entry.by, entry.player) if it in self.members}
        players = {it: self.members[it].player for it in named if it}
        return [ruling_of(entry, players) for entry in self._rulings]

    def _public(self, *, whole: bool) -> messages.Tournament:
        tournament, progress = self.tournament, self.tournament.progress
        return messages.Tournament(
            code=tournament.code,
            name=tournament.name,
            state=tournament.state,
            version=tournament.version,
            settings=tournament.settings,
            club=None,
            organisers=[it.player for it in self.members.values() if it.organiser],
            round=progress.round,
            rounds=progress.rounds,
            racing=bool(progress.live),
            next_at=self._reading.next_start,
            ends_at=self._reading.on_wall(tournament.ends_at) if tournament.state == "running" else None,
            held_until=self._reading.on_wall(progress.held_until),
            entrants=len(self._ranks),
            standings=[self._row(player) for player in list(self._ranks)[: None if whole else TOP_SHOWN]],
            bracket=[self._match(match) for match in self._reading.bracket[0 if whole else -LAST_MATCHES_SHOWN :]],
            rulings=without_others_reasons(self._worded, ""),
            log_length=self._log_length,
            winning_run=progress.winning_run,
            shown_join_code=tournament.join_code if tournament.settings.show_join_code else None,
            situation=self._stage,
        )

    def _row(self, player_id: str) -> TableRow:
        member, line = self.members[player_id], self.members[player_id].line
        return TableRow(
            **{name: getattr(line, name) for name in _SHOWN_OF_A_LINE},
            rank=self._ranks[player_id],
            name=member.name,
            bot=member.bot,
            status=member.status or "entered",
            sitting_out=member.sitting_out,
            away=not member.connected and self.tournament.state != "finished",
        )

    def _match(self, match: Pairing) -> BracketMatch:
        players = [self.members[player].player if player else None for player in match.players]
        held_until = self._reading.on_wall(match.held_until)
        return BracketMatch(**{**dict(match), "players": players, "held_until": held_until})
