"""The part of a player's state that is about tournaments. No I/O here. Its twin is `state/tournament-state.js`."""

from collections.abc import Callable
from typing import Literal, TypeAlias

from kabal_protocol.messages import Ok, RunState, Welcome
from kabal_protocol.requests import Request
from kabal_protocol.tournaments.messages import Tournament, TournamentLive
from kabal_protocol.tournaments.requests import FollowTournament, GetTournament

from .notices import Notice

TournamentAction: TypeAlias = Literal[
    "join",  # Enter, come back after withdrawing, or accept an invitation. A stranger may need the join code.
    "withdraw",  # Or decline an invitation.
    "sit_out",
    "come_back",
    "direct",
]


def _is_offer(tournament: Tournament) -> bool:
    """Whether it is a match between two players that one of them has yet to accept."""
    ownerless = not (tournament.organisers or tournament.club or tournament.settings.listed)
    return ownerless and tournament.state == "open" and tournament.settings.format == "knockout"


class TournamentState:
    def __init__(self, send: Callable[[Request], None]) -> None:
        self.following: str | None = None
        """The public code of the one that we follow."""
        self.live: TournamentLive | None = None
        """Its races that are under way."""
        self._latest: dict[str, Tournament] = {}
        self._send = send

    def get(self, code: str | None) -> Tournament | None:
        """By its public code: one that we have a part in, or have followed."""
        return self._latest.get(code or "")

    @property
    def awaited(self) -> list[Tournament]:
        """Those in which we have more to play."""
        return [it for it in self._latest.values() if it.you and it.you.waiting_for not in (None, "answer")]

    @property
    def invitation(self) -> Tournament | None:
        """A match that we have been offered, and have yet to answer."""
        return next((it for it in self._latest.values() if it.you and it.you.waiting_for == "answer"), None)

    @property
    def offer(self) -> Tournament | None:
        """That, or a match that we have offered."""
        return self.invitation or next(filter(_is_offer, self.awaited), None)

    def actions_in(self, code: str) -> frozenset[TournamentAction]:
        if not (tournament := self.get(code)):
            return frozenset()
        you, unfinished = tournament.you, tournament.state != "finished"
        status, waiting_for = (you.status, you.waiting_for) if you else (None, None)
        past_the_series = tournament.settings.format == "cup" and tournament.bracket
        conditions: dict[TournamentAction, object] = {
            "join": unfinished and status in (None, "invited", "withdrawn") and not past_the_series,
            "withdraw": waiting_for,
            "sit_out": status == "entered" and waiting_for not in (None, "return"),
            "come_back": waiting_for == "return",
            "direct": you and you.organiser,
        }
        return frozenset(action for action, is_open in conditions.items() if is_open)

    def hear(self, notice: Notice, asked: Request | None) -> None:
        if isinstance(asked, FollowTournament) and isinstance(notice, Tournament | Ok):
            self.following, self.live = getattr(notice, "code", None), None
        match notice:
            case Tournament():
                known = self.get(notice.code)
                if known.version <= notice.version if known else notice.you or notice.code == self.following:
                    self._latest[notice.code] = notice
            case TournamentLive() if notice.code == self.following:
                self.live = notice
            case RunState(tournament=str(code)) if notice.outcome and not self.get(code):
                # The welcome names no tournament that has finished, but the result of its last race may still be shown.
                self._send(GetTournament(code=code, whole=False))
            case Welcome():
                self._catch_up(notice)

    def _catch_up(self, welcome: Welcome) -> None:
        """One that the welcome no longer names has finished, or put us out, while we were away."""
        self.live = None
        if self.following:
            self._send(FollowTournament(code=self.following))
        ours = [it.code for it in self._latest.values() if it.you and it.state != "finished"]
        for code in dict.fromkeys([*welcome.tournaments, *ours]):
            if code != self.following:
                self._send(GetTournament(code=code, whole=False))
