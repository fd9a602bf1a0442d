"""Reading from a server over HTTP. It never disturbs a live run."""

import asyncio
import json
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from functools import cache, partial
from typing import Any, Final, TypeVar
from urllib.parse import quote, urlencode

from pydantic import BaseModel, RootModel, ValidationError

from kabal_engine import Refusal
from kabal_protocol import messages
from kabal_protocol.clubs import messages as club_messages
from kabal_protocol.lobby.messages import Lobby
from kabal_protocol.parts import Board
from kabal_protocol.review import Review
from kabal_protocol.stats import Calendar, Stats
from kabal_protocol.tournaments.messages import (
    Results,
    Tournament,
    TournamentLive,
    TournamentLog,
    TournamentRuns,
    Tournaments,
)
from kabal_protocol.tournaments.parts import FeedItem

from .address import DEFAULT_SERVER, proxy_for, server_url, unreachable

M = TypeVar("M", bound=BaseModel)
PASSING_FAULTS: Final = frozenset({"unreachable", "rate_limited", "unavailable", "shutting_down", "internal_error"})
"""The codes of the refusals that say nothing of what was asked for."""


def is_passing(refusal: Refusal) -> bool:
    """Whether it is worth asking again. A proxy answers for a server that is down, and not in our words."""
    return refusal.code in PASSING_FAULTS or int(refusal.params.get("status", 0)) >= 500


async def every_page(fetch: Callable[..., Awaitable[M]], *lists: str) -> M:
    """The first page, with the `lists` of all of them. A server that leads back to an earlier one is not followed."""
    found: dict[object, M] = {}
    after = None
    while after not in found:
        page = found[after] = await fetch(after=after)
        after = vars(page)["after"] or None
    joined = {name: [it for page in found.values() for it in getattr(page, name)] for name in lists}
    return found[None].model_copy(update={**joined, "after": None})


class Api:
    """Every method raises Refusal if the server says no or cannot be reached."""

    def __init__(self, server: str = DEFAULT_SERVER, token: str | None = None) -> None:
        """With a player's `token` it reads what they may, and without one what anyone may."""
        self.server, self.token = server_url(server), token

    async def leaderboard(
        self,
        game: str,
        board: Board = "fastest",
        *,
        date: str | None = None,
        around: str | None = None,
        after: str | None = None,
        before: str | None = None,
        limit: int = 20,
        bots: bool = False,
    ) -> messages.Leaderboard:
        """`bots` gives the ladder of declared bots, whatever `board` says."""
        page = {"date": date, "around": around, "after": after, "before": before, "limit": limit}
        return await self._get(messages.Leaderboard, "leaderboard", game=game, board=board, bots=bots or None, **page)

    async def dailies(self, player: str | None = None) -> messages.Dailies:
        return await self._get(messages.Dailies, "dailies", player=player)

    async def daily_runs(self, game: str, date: str, *, after: str | None = None) -> messages.DailyRuns:
        return await self._get(messages.DailyRuns, "daily_runs", game=game, date=date, after=after)

    async def profile(self, player: str) -> messages.Profile:
        return await self._get(messages.Profile, "profile", player=player)

    async def history(
        self, player: str, *, after: str | None = None, limit: int = 20, before: str | None = None
    ) -> messages.History:
        """Without practice, even if it is the token's own."""
        page = {"after": after, "before": before, "limit": limit}
        return await self._get(messages.History, "history", player=player, practice=False, **page)

    async def stats(self, player: str) -> Stats:
        return await self._get(Stats, "stats", player=player)

    async def calendar(self, game: str, month: str | None = None, player: str | None = None) -> Calendar:
        """`month` is `YYYY-MM`."""
        return await self._get(Calendar, "calendar", game=game, month=month, player=player)

    async def versus(self, player: str, rival: str) -> messages.Versus:
        return await self._get(messages.Versus, "versus", player=player, rival=rival)

    async def lobby(self) -> Lobby:
        return await self._get(Lobby, "lobby")

    async def races(self) -> messages.Races:
        return await self._get(messages.Races, "races")

    async def contest(
        self, id_or_code: str, *, player: str | None = None, tournament: str | None = None
    ) -> messages.ContestState:
        """A daily's standings are cut short, but keep those of the `player` with that id.

        A stranger to an unlisted `tournament` needs its code to see the whole of its race.
        """
        return await self._get(
            messages.ContestState, "contest", contest=id_or_code, player=player, tournament=tournament
        )

    async def tournament(self, code: str) -> Tournament:
        """With its whole table and bracket."""
        return await self._get(Tournament, "tournament", code=code)

    async def tournament_csv(self, code: str) -> bytes:
        """Its table, as a file for a spreadsheet."""
        return await self._body("tournament.csv", code=code)

    async def tournament_xlsx(self, code: str) -> bytes:
        """Its table as a workbook, which opens rightly whatever the spreadsheet's language."""
        return await self._body("tournament.xlsx", code=code)

    async def tournaments(
        self, *, player: str | None = None, club: str | None = None, after: str | None = None, limit: int = 20
    ) -> Tournaments:
        """A player's, a club's, or else the listed ones that are coming or under way."""
        page = {"player": player, "club": club, "after": after, "limit": limit}
        return await self._get(Tournaments, "tournaments", **page)

    async def tournament_live(self, code: str) -> TournamentLive:
        return await self._get(TournamentLive, "tournament_live", code=code)

    async def tournament_runs(
        self, code: str, *, round: int | None = None, player: str | None = None
    ) -> TournamentRuns:
        """Every page, as one. `player` is an id."""
        query = {"code": code, "round": round, "player": player}
        return await every_page(partial(self._get, TournamentRuns, "tournament_runs", **query), "runs")

    async def tournament_log(self, code: str) -> TournamentLog:
        """Every page, as one."""
        return await every_page(partial(self._get, TournamentLog, "tournament_log", code=code), "entries", "rulings")

    async def tournament_replays(self, code: str, runs: Iterable[str]) -> dict[str, str]:
        """By run, the signed files of up to 100 runs whose races have closed. Ask again for any that did not fit."""
        files = await self._get(RootModel[dict[str, Any]], "tournament_replays", code=code, runs=",".join(runs))
        return {run: json.dumps(file) for run, file in files.root.items()}

    async def results(self, after: int = 0, *, club: str | None = None) -> Results:
        """A page of the feed of finished tournaments, oldest first."""
        return await self._get(Results, "results", after=after, club=club)

    async def follow_results(
        self, after: int = 0, *, club: str | None = None, every_seconds: float = 5
    ) -> AsyncIterator[FeedItem]:
        """Each item once and in order, for ever, through outages too. To go on later, pass the last one's `number`."""
        while True:
            try:
                items = (await self.results(after, club=club)).results
            except Refusal as refusal:
                if not is_passing(refusal):
                    raise
                items = []
            for item in items:
                yield item
                after = item.number
            if not items:
                await asyncio.sleep(every_seconds)

    async def club(self, code: str) -> club_messages.Club:
        """With its members, if the token is a member's."""
        return await self._get(club_messages.Club, "club", code=code)

    async def season(self, club: str, season: str | None = None) -> club_messages.Season:
        """By its id or name, or else the present one."""
        return await self._get(club_messages.Season, "season", club=club, season=season)

    async def season_csv(self, club: str, season: str | None = None) -> bytes:
        return await self._body("season.csv", club=club, season=season)

    async def season_xlsx(self, club: str, season: str | None = None) -> bytes:
        return await self._body("season.xlsx", club=club, season=season)

    async def coming(self, club: str | None = None, *, limit: int = 20) -> club_messages.Coming:
        """In a club, or else what anyone may join."""
        return await self._get(club_messages.Coming, "coming", club=club, limit=limit)

    async def review(self, run: str, *, wait: bool = True) -> Review:
        """The server's review of an ended run. Without `wait`, it may be one that is still `waiting`."""
        while (review := await self._get(Review, "review", run=run)).status == "waiting" and wait:  # noqa: ASYNC110
            await asyncio.sleep(1)
        return review

    async def key(self) -> str:
        """The public key with which the server signs replays."""
        from kabal_protocol.replay import PublicKey

        return (await self._get(PublicKey, "key")).key

    async def replay_text(self, run: str) -> str:
        """The signed file. `kabal_protocol.replay.read_replay` reads and checks it."""
        return (await self._body("replays", run)).decode(errors="replace")

    async def _get(self, model: type[M], *path: str, **query: object) -> M:
        try:
            return model.model_validate_json(await self._body(*path, **query))
        except ValidationError:
            raise Refusal.of("bad_server.not_kabal", server=self.server) from None

    async def _body(self, *path: str, **query: object) -> bytes:
        given = urlencode({name: value for name, value in query.items() if value is not None})
        url = f"{self.server}/api/{'/'.join(quote(part, safe='') for part in path)}?{given}"
        for pause in (0, 0.5, 1, 2, 4):
            await asyncio.sleep(pause)
            status, body = await self._fetch(url)
            if status != 429:
                break
        if status == 200:
            return body
        try:
            error = messages.Error.model_validate_json(body)
        except ValidationError:
            raise Refusal.of("bad_server.http_status", server=self.server, status=status) from None
        raise error.refusal()

    async def _fetch(self, url: str) -> tuple[int, bytes]:
        import httpx

        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        try:
            # The proxies and the certificates are the system's, as they are for the socket.
            async with httpx.AsyncClient(
                proxy=proxy_for(url), verify=_system_trust(), trust_env=False, timeout=15, follow_redirects=True
            ) as http:
                response = await http.get(url, headers=headers)
        except httpx.TimeoutException:
            raise unreachable(self.server, TimeoutError()) from None
        except httpx.RemoteProtocolError:
            raise unreachable(self.server, EOFError()) from None
        # The library raises ImportError for a SOCKS proxy, and ValueError for one of an unknown kind.
        except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError, ImportError) as error:
            raise unreachable(self.server, _first_cause(error)) from None
        return response.status_code, response.content


_system_trust = cache(ssl.create_default_context)


def _first_cause(error: BaseException) -> BaseException:
    """What the system said, under the errors in which httpx and its own libraries wrap it."""
    if isinstance(error, BaseExceptionGroup):  # One for each of a host's addresses.
        return error.exceptions[0]
    cause = error.__cause__ or error.__context__
    return _first_cause(cause) if cause and not getattr(error, "errno", None) else error
