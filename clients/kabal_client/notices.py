"""What a client tells its listeners: the server's messages, and news of the connection itself."""

from dataclasses import dataclass
from typing import TypeAlias

from kabal_engine import Refusal
from kabal_protocol.messages import Message


@dataclass(frozen=True)
class Connected:
    """The server has welcomed us, for the first time or again."""


@dataclass(frozen=True)
class Disconnected:
    final: Refusal | None = None
    """Why the client has given up. None while it is reconnecting."""


@dataclass(frozen=True)
class DealChecked:
    """A contest's revealed deal has been held against its commitment and the cards that we were shown."""

    contest: str
    fault: str | None
    """None if the deal was fair."""

    @property
    def warning(self) -> str:
        return Refusal.of("unfair_deal", fault=self.fault, contest=self.contest).message


Notice: TypeAlias = Message | Connected | Disconnected | DealChecked
