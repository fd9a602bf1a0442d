"""A tournament as it is shown: what everyone sees, and what each member sees besides."""

from functools import cached_property
from typing import Final, Self

from kabal_engine.formats.table import in_order
from kabal_protocol.tournaments import messages
from kabal_protocol.tournaments.log import Entry
from kabal_protocol.tournaments.parts import BracketMatch, OwnPart, TableRow, WaitingFor
from kabal_server.core.transaction import Snapshot

from . import repo
from .kinds import MOST_LISTED, TOP_SHOWN
from .ruling_text import NOT_RULINGS, ruling_of
from .tournament import Member, Pairing, Tournament, walkover_at

RULINGS_SHOWN: Final = 20
LAST_MATCHES_SHOWN: Final = 15


class TournamentView:
    """One reading of a tournament, from which any number of players can be shown it."""

    def __init__(
        self,
        at: Snapshot,
        tournament: Tournament,
        members: list[Member],
        rulings: list[Entry],
        log_length: int,
        away_seconds: float,
    ) -> None:
        self.tournament, self._rulings, self._log_length, self._walkover_ms = (
            tournament,
            rulings,
            log_length,
            round(away_seconds * 1000),
        )
        self._now, self._wall = at.now, at.wall
        self.members = {member.player_id: member for member in members}
        self._ranks = {line.player: rank for rank, line in in_order(it.totals for it in members if it.in_table)}
        self._matches = {player: match for match in tournament.progress.bracket for player in match.players if player}
        """Each player's latest."""

    @classmethod
    async def read(cls, at: Snapshot, code: str, away_seconds: float) -> Self:
        db = at.db
        tournament, members = await repo.tournament_by_code(db, code), await repo.members_of(db, code)
        rulings = await repo.latest_rulings(db, code, NOT_RULINGS, RULINGS_SHOWN)
        return cls(at, tournament, members, rulings, await repo.log_length(db, code), away_seconds)

    @cached_property
    def brief(self) -> messages.Tournament:
        """What is sent out with each change. Its size does not grow with a large field."""
        return self._public(whole=len(self._ranks) <= MOST_LISTED)

    def shown_to(self, player_id: str, *, whole: bool = False) -> messages.Tournament:
        shown = self._public(whole=True) if whole else self.brief
        own = self.own_part(player_id)
        if own is None or not own.organiser:
            return shown.model_copy(update={"you": own})
        having = {
            status: [it.player for it in self.members.values() if it.status == status]
            for status in ("pending", "removed")
        }
        return shown.model_copy(
            update={"you": own, "join_code": self.tournament.join_code, "deals": self.tournament.deals, **having}
        )

    def own_part(self, player_id: str) -> OwnPart | None:
        if not (member := self.members.get(player_id)) or not (member.organiser or member.status):
            return None
        waiting_for, next_at = self._waiting(member)
        rival = self._rival(member)
        return OwnPart(
            organiser=member.organiser,
            status=member.status,
            row=self._row(player_id) if player_id in self._ranks else None,
            waiting_for=waiting_for,
            next_at=next_at,
            rival=rival.player if rival else None,
        )

    def _public(self, *, whole: bool) -> messages.Tournament:
        tournament, progress = self.tournament, self.tournament.progress
        named = {it for entry in self._rulings for it in (entry.by, entry.player) if it in self.members}
        players = {it: self.members[it].player for it in named if it}
        return messages.Tournament(
            code=tournament.code,
            name=tournament.name,
            state=tournament.state,
            version=tournament.version,
            settings=tournament.settings,
            club=tournament.club,
            organisers=[it.player for it in self.members.values() if it.organiser],
            round=progress.round,
            rounds=progress.rounds,
            racing=bool(progress.live),
            next_at=self._next_start,
            ends_at=self._on_wall(tournament.ends_at) if tournament.state == "running" else None,
            entrants=len(self._ranks),
            standings=[self._row(player) for player in list(self._ranks)[: None if whole else TOP_SHOWN]],
            bracket=[self._match(match) for match in progress.bracket[0 if whole else -LAST_MATCHES_SHOWN :]],
            rulings=[ruling_of(entry, players) for entry in self._rulings],
            log_length=self._log_length,
            winning_run=progress.winning_run,
            shown_join_code=tournament.join_code if tournament.settings.show_join_code else None,
        )

    def _row(self, player_id: str) -> TableRow:
        member, line = self.members[player_id], self.members[player_id].line
        return TableRow(
            rank=self._ranks[player_id],
            player=player_id,
            name=member.name,
            bot=member.bot,
            points=line.points,
            wins=line.wins,
            win_ms=line.win_ms,
            scores=line.scores,
            dropped=line.dropped,
            streak=line.streak,
            status=member.status or "entered",
            sitting_out=member.sitting_out,
            away=not member.connected and self.tournament.state != "finished",
        )

    def _match(self, match: Pairing) -> BracketMatch:
        players = [self.members[player].player if player else None for player in match.players]
        return BracketMatch(**{**dict(match), "players": players})

    @property
    def _next_start(self) -> int | None:
        if self.tournament.state == "open":
            return self.tournament.settings.starts
        return self._on_wall(self.tournament.next_at) if self.tournament.state == "running" else None

    def _on_wall(self, play_time: int | None) -> int | None:
        return None if play_time is None else self._wall + play_time - self._now

    def _rival(self, member: Member) -> Member | None:
        match = self._matches.get(member.player_id)
        others = [it for it in match.players if it and it != member.player_id] if match and not match.winner else []
        return self.members[others[0]] if others else None

    def _waiting(self, member: Member) -> tuple[WaitingFor | None, int | None]:
        tournament, match = self.tournament, self._matches.get(member.player_id)
        if tournament.state == "finished" or member.status in (None, "withdrawn", "removed"):
            return None, None
        if not member.entered:
            return "answer" if member.status == "invited" else "approval", None
        if tournament.seeded and (match is None or match.winner):
            return None, None
        if member.sitting_out:
            return "return", None
        if tournament.state != "running":
            return "start" if tournament.state == "open" else "resume", self._next_start
        if tournament.short_of_deals:
            return "deal", None
        if tournament.is_arena:
            return "pairing" if self._now < (tournament.ends_at or 0) else "round", None
        if match:
            return self._waiting_in_bracket(member, match)
        if tournament.progress.live:
            return "round", None
        return "organiser" if tournament.next_at is None else "break", self._next_start

    def _waiting_in_bracket(self, member: Member, match: Pairing) -> tuple[WaitingFor, int | None]:
        if match.live or not (rival := self._rival(member)):
            return "round" if match.live else "rival", None
        ready_at = max(member.ready_at, rival.ready_at)
        if self._now < ready_at and rival.connected and not rival.sitting_out:
            return "break", self._on_wall(ready_at)
        return "rival", self._on_wall(walkover_at([member, rival], self._walkover_ms))
