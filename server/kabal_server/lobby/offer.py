"""A challenge by name as a plain value.

open → accepted | declined | cancelled | expired
"""

from dataclasses import dataclass
from typing import Final

from kabal_protocol.lobby.messages import Duel
from kabal_protocol.lobby.parts import OfferState
from kabal_protocol.parts import Player

OPEN_MS: Final = 120_000


@dataclass(frozen=True, slots=True)
class Offer:
    id: str
    game: str
    challenger: Player
    rival: Player
    state: OfferState
    made_at: int
    hidden: bool
    """The rival has blocked the challenger, who must not learn of it. So the offer stands, and is never shown."""
    room: str | None
    """The room in which the challenger had a seat when they made it."""

    @property
    def told(self) -> list[str]:
        """The players who know of it."""
        return [self.challenger.id] if self.hidden else [self.challenger.id, self.rival.id]

    def is_open(self, now: int) -> bool:
        return self.state == "open" and now < self.made_at + OPEN_MS

    def shown(self, now: int) -> Duel:
        return Duel(
            offer=self.id,
            game=self.game,
            challenger=self.challenger,
            rival=self.rival,
            state=self.state,
            expires_in_ms=self.made_at + OPEN_MS - now if self.is_open(now) else 0,
        )
