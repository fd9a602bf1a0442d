"""Where certified deals come from. Passed in, so that tests can choose the cards."""

from typing import Literal, NamedTuple, Protocol, TypeAlias

from kabal_engine import Game
from kabal_protocol.messages import Waiting
from kabal_server.core.transaction import Transaction

Purpose: TypeAlias = Literal["daily", "quick", "casual"]


class Secret(NamedTuple):
    seed: str
    line: str | None
    """Moves that win it."""


class NoDeal(Exception):
    """None can be had just now. Whoever asked is to wait, and never to be given an uncertified one."""

    def __init__(self, game: Game, message: str) -> None:
        super().__init__(message)
        self.notice = Waiting(game=game.id, message=message)


class Dealer(Protocol):
    async def deal(self, tx: Transaction, game: Game, purpose: Purpose, players: list[str]) -> Secret:
        """A winnable deal that has never been dealt. Raises NoDeal, having changed nothing."""
