"""The objects that the lobby's messages hold."""

from typing import Literal, TypeAlias

from kabal_protocol.open_values import Open
from kabal_protocol.parts import Model, Player

OfferState: TypeAlias = Literal["open", "accepted", "declined", "cancelled", "expired"]


class ListedRoom(Model):
    """A public room with a free seat."""

    code: str
    game: str
    host: Player
    seats: int
    taken: int
    """How many of its seats are taken."""


class ListedChallenge(Model):
    """A challenge that its maker has opened to everyone."""

    code: str
    game: str
    maker: Player
    players: int
    """How many have tried it."""


class DuelOffer(Model):
    """One player's challenge to another, by name. The duel is not rated."""

    offer: str
    """Its id."""
    game: str
    challenger: Player
    rival: Player
    state: Open[OfferState]
    """It is `cancelled` by its challenger, or when either player starts a contest of another kind."""
    expires_in_ms: int
    """How long it has left while it is `open`."""


class PastWin(Model):
    """A win that can be raced as a ghost."""

    run: str
    player: Player
    ms: int
