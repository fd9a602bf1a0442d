"""Keeps codes from being found by trying. Only a wrong code that is new to its address counts as a guess."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Final

from kabal_engine import Refusal
from kabal_protocol.codes import read_code
from kabal_server.clubs.repo import memberships_of
from kabal_server.core.database import Db
from kabal_server.core.ids import digest
from kabal_server.core.rate_limit import Rate
from kabal_server.core.settings import ServerSettings
from kabal_server.core.transaction import Transactions
from kabal_server.tournaments.repo import member

_WRONG: Final = ("unknown_room", "unknown_contest", "unknown_tournament", "unknown_club", "bad_code")
_ONCE_AN_HOUR: Final = Rate(1, 1 / 3600)
"""How a code that has been tried is remembered. For longer, trying it again would find more of the newer rooms."""


class Guesses:
    def __init__(
        self, settings: ServerSettings, spend: Callable[[str, Rate, int], Awaitable[bool]], transactions: Transactions
    ) -> None:
        self._rate = Rate(settings.guess_burst, settings.guesses_per_hour / 3600)
        self._spend, self._transactions = spend, transactions

    @asynccontextmanager
    async def trying(self, typed_code: str | None, address: str, player_id: str) -> AsyncIterator[None]:
        """Once an address's guesses are spent, it may try only the codes that it has tried, and its players' own."""
        if not (code := typed_code and read_code(typed_code)):
            yield
            return
        guesses, tried = f"guesses {address}", f"tried {address} {digest(code)}"
        if not (
            await self._spend(guesses, self._rate, 0)
            or not await self._spend(tried, _ONCE_AN_HOUR, 0)
            or (player_id and await self._transactions.read(_belongs, player_id, code))
        ):
            raise Refusal.of("rate_limited.wrong_codes")
        try:
            yield
        except Refusal as refusal:
            if refusal.code in _WRONG and await self._spend(tried, _ONCE_AN_HOUR, 1):
                # It may run into debt, since many guesses can be under way when the last one is spent.
                await self._spend(guesses, self._rate._replace(burst=10**9), 1)
            raise
        await self._spend(tried, _ONCE_AN_HOUR, 1)

    async def may_ask_about(self, address: str, deal: int) -> bool:
        """Any answer tells whether an organiser has chosen this deal, so each new number is a guess of its own kind."""
        tried = f"tried {address} deal {deal}"
        if await self._spend(tried, _ONCE_AN_HOUR, 0):
            if not await self._spend(f"deals {address}", self._rate, 1):
                return False
            await self._spend(tried, _ONCE_AN_HOUR, 1)
        return True


async def _belongs(db: Db, player_id: str, code: str) -> bool:
    return bool(await member(db, code, player_id)) or any(it.code == code for it in await memberships_of(db, player_id))
