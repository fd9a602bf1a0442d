"""Where certified deals come from. Passed in, so that tests can choose the cards."""

from collections.abc import Callable
from typing import Final, Literal, NamedTuple, Protocol, TypeAlias

from kabal_engine import Game, Refusal
from kabal_engine.grade import Grade
from kabal_engine.wording import Sentence
from kabal_protocol.messages import Waiting
from kabal_server.core.transaction import Transaction

from .stock import Stock

Purpose: TypeAlias = Literal["daily", "tournament", "quick", "casual"]
"""A daily may take the pool's last deal, a tournament or a quick match all but that, and others none of its reserve."""
ASKS_AGAIN_MS: Final = 3000
"""A tournament that has not asked for so long no longer wants a deal."""


class Secret(NamedTuple):
    seed: str
    line: str | None
    """Moves that win it."""
    grade: Grade | None = None


class Shortage(NamedTuple):
    game: str
    purpose: Purpose
    wait_ms: int = 0
    """Set if it is the players who have had too many deals, rather than the pool that has too few."""
    grade: Grade | None = None

    @property
    def stock(self) -> Stock:
        return Stock(self.game, self.grade)

    def notice(self, place: int | None = None) -> Waiting:
        if self.wait_ms:
            return Waiting(game=self.game, **Sentence.of("waiting.many_deals").nested)
        sentence = Sentence.of("waiting.in_line", place=place) if place and place > 1 else Sentence.of("waiting.deal")
        return Waiting(game=self.game, place=place, **sentence.nested)


class NoDeal(Exception):
    """None can be had just now. Whoever asked is to wait, and never to be given an uncertified one."""

    def __init__(self, shortage: Shortage) -> None:
        super().__init__(shortage)
        self.shortage = shortage


class Dealer(Protocol):
    async def deal(
        self, tx: Transaction, game: Game, purpose: Purpose, players: list[str], grade: Grade | None = None
    ) -> Secret:
        """A winnable deal that has never been dealt. Raises NoDeal, having changed nothing."""


class TakingTurns:
    """For tournaments, which stand in no line but keep asking. A dry stock goes to the address served longest ago."""

    def __init__(self, dealer: Dealer, address_of: Callable[..., str]) -> None:
        self._dealer, self._address_of = dealer, address_of
        self._refused_at: dict[Stock, dict[str, int]] = {}
        self._served_at: dict[Stock, dict[str, int]] = {}

    async def deal(
        self, tx: Transaction, game: Game, purpose: Purpose, players: list[str], grade: Grade | None = None
    ) -> Secret:
        stock, address = Stock(game.id, grade), self._address_of(*players)
        waiting, served = self._refused_at.setdefault(stock, {}), self._served_at.setdefault(stock, {})
        for gone in [it for it, at in waiting.items() if at <= tx.now - ASKS_AGAIN_MS]:
            del waiting[gone]
        if not waiting:
            served.clear()
        if any(served.get(it, -1) < served.get(address, -1) for it in waiting):
            raise NoDeal(Shortage(game.id, purpose, grade=grade))
        try:
            secret = await self._dealer.deal(tx, game, purpose, players, grade)
        except NoDeal as none:
            if not none.shortage.wait_ms:
                waiting[address] = tx.now
            raise
        waiting.pop(address, None)
        served[address] = tx.now
        return secret


def check_gradable(deal: int | str | None, grade: str | None) -> None:
    """Refuses a request that asks both for a grade and for a deal that is not certified."""
    if grade not in (None, "any") and deal not in (None, "winnable"):
        raise Refusal.of("bad_deal.graded")
