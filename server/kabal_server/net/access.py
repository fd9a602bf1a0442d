"""Who may read what. Every query, subscription and HTTP path passes through `Access`, by HTTP and by socket alike.

A route is open only as far as `RULES` says. One that is not there, as no command or private query is, needs an account.
What a list may name is in `contests/visibility_repo.py`, since a page can be filled only by its own SQL.
"""

import hmac
import ipaddress
from typing import Any, Final, Literal, TypeAlias

from starlette.requests import Request

from kabal_engine import Refusal
from kabal_protocol import requests, stats
from kabal_protocol.account import GetAccount
from kabal_protocol.clubs import requests as clubs
from kabal_protocol.clubs.messages import Coming
from kabal_protocol.codes import bare_code
from kabal_protocol.lobby import requests as lobby
from kabal_protocol.messages import Games, Message
from kabal_protocol.requests import BaseRequest
from kabal_protocol.review import GetReview
from kabal_protocol.signatures import SigningKey
from kabal_protocol.tournaments import requests as tournaments
from kabal_protocol.tournaments.log import stand_in_for
from kabal_protocol.tournaments.messages import Tournament, TournamentLog, TournamentRuns
from kabal_protocol.tournaments.scoresheet import STRIKES
from kabal_server.accounts import repo as accounts_repo
from kabal_server.accounts.bans import why_banned
from kabal_server.accounts.tokens import check_token, device_of
from kabal_server.contests.reasons import without_others_reasons
from kabal_server.contests.visibility_repo import is_in_a_tournament
from kabal_server.core.database import Db
from kabal_server.core.ids import digest
from kabal_server.core.routing import Caller
from kabal_server.core.settings import ServerSettings
from kabal_server.core.transaction import Transactions
from kabal_server.core.web import token_of
from kabal_server.moderation.actions import is_moderator
from kabal_server.tournaments.repo import member

from .proxies import direct_peer

Rule: TypeAlias = Literal["anyone", "audience", "published", "race", "calendar", "players", "own data", "monitoring"]
"""
anyone:      it tells nothing about any player.
audience:    whoever gives a tournament's code, without which it answers nothing. They need no account on any server.
published:   anyone, but on an invitation-only server only its players.
race:        as `published`, but a tournament's race is its audience's too.
calendar:    as `published`, but a player's calendar key will do, since a calendar program cannot sign in.
players:     a player who is not banned.
own data:    a player, banned or not.
monitoring:  the addresses in `metrics_from`, and not through a proxy.
"""
Route: TypeAlias = type[BaseRequest] | str

_ROUTES: Final[dict[Rule, list[Route]]] = {
    "anyone": [requests.Hello, requests.GetGames, "/api/key", "/api/qr.svg", "/api/sign-in", "/healthz", "/readyz"],
    "audience": [
        tournaments.GetTournament,
        tournaments.GetTournamentLive,
        tournaments.GetTournamentRuns,
        tournaments.GetTournamentLog,
        tournaments.FollowTournament,
        "/api/tournament.csv",
        "/api/tournament.xlsx",
        "/api/tournament_replays",
        "/t/{code}",
        "/j/{code}",
    ],
    "published": [
        requests.GetRaces,
        requests.GetDailies,
        requests.GetDailyRuns,
        requests.GetLeaderboard,
        requests.GetProfile,
        requests.GetHistory,
        requests.GetVersus,
        stats.GetStats,
        stats.GetCalendar,
        lobby.GetLobby,
        lobby.FollowLobby,
        "/api/lobby",
        tournaments.GetTournaments,
        tournaments.GetResults,
        clubs.GetClub,
        clubs.GetSeason,
        clubs.GetComing,
        "/api/season.csv",
        "/api/season.xlsx",
        "/c/{code}",
        "/i/{code}",
    ],
    "race": [requests.GetContest, GetReview, "/api/replays/{run}"],
    "calendar": ["/api/calendar.ics"],
    "own data": [requests.GetExport, GetAccount],
    "monitoring": ["/metrics"],
}
RULES: Final[dict[Route, Rule]] = {route: rule for rule, routes in _ROUTES.items() for route in routes}


class Access:
    def __init__(self, settings: ServerSettings, transactions: Transactions, signer: SigningKey) -> None:
        self._settings, self._transactions, self._signer = settings, transactions, signer

    async def admit_on_socket(self, request: BaseRequest, caller: Caller) -> None:
        """`hello` has checked the token, and a ban closes the socket, unless that is for the account alone."""
        if caller.account_only:
            if not isinstance(request, requests.Ping | requests.AccountRequest):
                raise Refusal.of("not_in_control.account_only")
            await self._transactions.read(check_token, caller)
        rule = RULES.get(type(request), "players")
        if not (caller.player_id or await self._admits_stranger(rule, request)):
            raise Refusal.of("hello_required" if rule in ("players", "own data") else "invitation_needed.to_read")

    async def admit_over_http(self, route: Route, http: Request, asked: BaseRequest | None = None) -> Caller:
        """Returns whom to answer as. A banned player reads what a stranger may."""
        rule = RULES.get(route, "players")
        if rule == "anyone":
            return Caller()
        if rule == "monitoring":
            peer = direct_peer(http.client.host, http.headers) if http.client else None
            if peer and any(ipaddress.ip_address(peer) in it for it in self._settings.metrics_from):
                return Caller()
            raise Refusal.of("not_found.metrics")
        refusal = Refusal.of("hello_required.token" if rule in ("players", "own data") else "invitation_needed.to_read")
        if (token := token_of(http)) is not None:
            caller, ban = await self._transactions.read(_bearer_of, token)
            if ban is None or rule == "own data":
                return caller
            refusal = ban
        if await self._admits_stranger(rule, http if asked is None else asked):
            return Caller()
        raise refusal

    async def as_shown_to(self, db: Db, reader: str, answer: Message) -> Message:
        """The answer to a query that is not private."""
        if isinstance(answer, Games):
            return answer.model_copy(update={"invitation_only": self._settings.invitation_only})
        if isinstance(answer, Coming) and reader and self._settings.invitation_only:
            return answer.model_copy(update={"calendar_key": self._calendar_key(reader)})
        shown = without_others_reasons(answer, reader)
        if shown is answer or (reader and await _rules_on(db, reader, answer)):
            return answer
        if isinstance(shown, TournamentLog):
            shown.entries = [self._without_reason(entry, reader) for entry in shown.entries]
        return shown

    async def _admits_stranger(self, rule: Rule, asked: BaseRequest | Request) -> bool:
        if rule in ("anyone", "audience"):
            return True
        if rule in ("published", "race", "calendar") and not self._settings.invitation_only:
            return True
        if rule == "race":
            return await self._transactions.read(is_in_a_tournament, _race_named_in(asked))
        if rule == "calendar" and isinstance(asked, Request):
            key = asked.query_params.get("key", "")
            player_id = key.partition("-")[0]
            return hmac.compare_digest(key.encode(), self._calendar_key(player_id).encode()) and bool(
                await self._transactions.read(accounts_repo.tokens_of_unbanned, [player_id])
            )
        return False

    def _calendar_key(self, player_id: str) -> str:
        signature = self._signer.signed(b"kabal/1/calendar/", {"player": player_id})["signature"]
        return f"{player_id}-{digest(signature)[:32]}"

    def _without_reason(self, entry: dict[str, Any], reader: str) -> dict[str, Any]:
        """Only an entry from before reasons were left unsigned holds one."""
        accuses = entry["action"] in STRIKES and "reason" in entry and entry.get("player") != reader
        return stand_in_for(self._signer, entry) if accuses else entry


async def _bearer_of(db: Db, token: str) -> tuple[Caller, Refusal | None]:
    """With their ban, if they are under one."""
    if (known := await accounts_repo.token_by_digest(db, digest(token))) is None:
        raise Refusal.of("bad_token")
    banned = not await accounts_repo.tokens_of_unbanned(db, [known.player_id])
    return Caller(known.player_id, device=device_of(token)), await why_banned(db, known.player_id) if banned else None


async def _rules_on(db: Db, reader: str, answer: Message) -> bool:
    own = (
        await member(db, answer.code, reader)
        if isinstance(answer, Tournament | TournamentRuns | TournamentLog)
        else None
    )
    return bool(own and own.organiser) or await is_moderator(db, reader)


def _race_named_in(asked: BaseRequest | Request) -> str:
    """A run's id or a contest's, read as its handler reads it."""
    match asked:
        case Request():
            return bare_code(asked.path_params["run"])
        case requests.GetContest():
            return bare_code(asked.contest)
        case GetReview():
            return asked.run or ""
    return ""
