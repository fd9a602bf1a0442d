"""Where certified deals come from. Passed in, so that tests can choose the cards."""

from typing import Literal, NamedTuple, Protocol, TypeAlias

from kabal_engine import Game, Refusal
from kabal_engine.grade import Grade
from kabal_engine.wording import Sentence
from kabal_protocol.messages import Waiting
from kabal_server.core.transaction import Transaction

from .stock import Stock

Purpose: TypeAlias = Literal["daily", "tournament", "quick", "casual"]
"""A daily may take the pool's last deal, a tournament or a quick match all but that, and others none of its reserve."""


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


def check_gradable(deal: int | str | None, grade: str | None) -> None:
    """Refuses a request that asks both for a grade and for a deal that is not certified."""
    if grade not in (None, "any") and deal not in (None, "winnable"):
        raise Refusal.of("bad_deal.graded")
