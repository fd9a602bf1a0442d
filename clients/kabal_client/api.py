"""What anyone may read from a server over HTTP. It needs no account, and never disturbs a live run."""

import asyncio
from typing import TypeVar
from urllib.parse import quote, urlencode

from pydantic import BaseModel, ValidationError

from kabal_engine import Refusal
from kabal_protocol.messages import Error, Leaderboard

from .address import DEFAULT_SERVER, is_loopback, server_url, unreachable

M = TypeVar("M", bound=BaseModel)


class Api:
    """Every method raises Refusal if the server says no or cannot be reached."""

    def __init__(self, server: str = DEFAULT_SERVER) -> None:
        self.server = server_url(server)

    async def leaderboard(self, game: str) -> Leaderboard:
        return await self._get(Leaderboard, "leaderboards", game)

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
            raise Refusal("bad_server", f"{self.server} did not answer as a kabal server does.") from None

    async def _body(self, *path: str, **query: object) -> bytes:
        given = urlencode({name: value for name, value in query.items() if value is not None})
        url = f"{self.server}/api/{'/'.join(quote(part, safe='') for part in path)}?{given}"
        status, body = await asyncio.to_thread(self._fetch, url)
        if status == 200:
            return body
        try:
            error = Error.model_validate_json(body)
        except ValidationError:
            raise Refusal("bad_server", f"{self.server} did not answer as a kabal server (HTTP {status}).") from None
        raise Refusal(error.code, error.message)

    def _fetch(self, url: str) -> tuple[int, bytes]:
        from http.client import HTTPException
        from urllib.error import HTTPError
        from urllib.request import ProxyHandler, build_opener

        try:
            with build_opener(ProxyHandler({} if is_loopback(url) else None)).open(url, timeout=15) as response:
                return response.status, response.read()
        except HTTPError as response:
            return response.code, response.read()
        except (OSError, HTTPException, UnicodeError) as error:
            cause = getattr(error, "reason", None)
            raise unreachable(self.server, cause if isinstance(cause, OSError) else error) from None
