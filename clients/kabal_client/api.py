"""What anyone may read from a server over HTTP. It needs no account, and never disturbs a live run."""

import asyncio
from typing import TypeVar
from urllib.parse import quote, urlencode

from pydantic import BaseModel, ValidationError

from kabal_engine import Refusal
from kabal_protocol import messages
from kabal_protocol.parts import Board

from .address import DEFAULT_SERVER, is_loopback, server_url, unreachable

M = TypeVar("M", bound=BaseModel)


class Api:
    """Every method raises Refusal if the server says no or cannot be reached."""

    def __init__(self, server: str = DEFAULT_SERVER) -> None:
        self.server = server_url(server)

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
    ) -> messages.Leaderboard:
        page = {"date": date, "around": around, "after": after, "before": before, "limit": limit}
        return await self._get(messages.Leaderboard, "leaderboard", game=game, board=board, **page)

    async def dailies(self, player: str | None = None) -> messages.Dailies:
        return await self._get(messages.Dailies, "dailies", player=player)

    async def daily_runs(self, game: str, date: str, *, after: str | None = None) -> messages.DailyRuns:
        return await self._get(messages.DailyRuns, "daily_runs", game=game, date=date, after=after)

    async def profile(self, player: str) -> messages.Profile:
        return await self._get(messages.Profile, "profile", player=player)

    async def history(
        self, player: str, *, after: str | None = None, limit: int = 20, before: str | None = None
    ) -> messages.History:
        return await self._get(messages.History, "history", player=player, after=after, before=before, limit=limit)

    async def versus(self, player: str, rival: str) -> messages.Versus:
        return await self._get(messages.Versus, "versus", player=player, rival=rival)

    async def races(self) -> messages.Races:
        return await self._get(messages.Races, "races")

    async def contest(self, id_or_code: str, *, player: str | None = None) -> messages.ContestState:
        """A daily's standings are cut short, but keep those of the `player` with that id."""
        return await self._get(messages.ContestState, "contest", contest=id_or_code, player=player)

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
            status, body = await asyncio.to_thread(self._fetch, url)
            if status != 429:
                break
        if status == 200:
            return body
        try:
            error = messages.Error.model_validate_json(body)
        except ValidationError:
            raise Refusal.of("bad_server.http_status", server=self.server, status=status) from None
        raise error.refusal()

    def _fetch(self, url: str) -> tuple[int, bytes]:
        from http.client import HTTPException
        from urllib.error import HTTPError
        from urllib.request import ProxyHandler, build_opener

        try:
            with build_opener(ProxyHandler({} if is_loopback(url) else None)).open(url, timeout=15) as response:
                return response.status, response.read()
        except HTTPError as response:
            return response.code, response.read()
        except (OSError, HTTPException, ValueError) as error:
            cause = getattr(error, "reason", None)
            raise unreachable(self.server, cause if isinstance(cause, OSError) else error) from None
