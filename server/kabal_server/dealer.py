"""Where secret deals come from. Passed in, so that tests can choose the cards."""

import secrets
from typing import Protocol

from kabal_engine import Game

from .act import Act


class Dealer(Protocol):
    async def deal(self, act: Act, game: Game) -> str:
        """A seed that has never been dealt."""


class RandomDealer:
    async def deal(self, act: Act, game: Game) -> str:
        return secrets.token_hex(32)
