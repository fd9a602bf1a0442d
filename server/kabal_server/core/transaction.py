"""One step in the life of the server: a transaction, the moment at which it happens, and its news."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from kabal_protocol.messages import Message
from kabal_server.store import Db

from .events import Event, Tell
from .settings import ServerSettings

if TYPE_CHECKING:
    from kabal_server.deals.dealer import Dealer


@dataclass(slots=True)
class Act:
    db: Db
    now: int
    """Play time."""
    wall: int
    settings: ServerSettings
    dealer: "Dealer"
    events: list[Event] = field(default_factory=list)
    """Published only if the transaction commits."""

    def tell(self, players: list[str], message: Message) -> None:
        self.events.append(Tell(players, message))

    def later(self, seconds: float) -> int:
        return self.now + round(seconds * 1000)
