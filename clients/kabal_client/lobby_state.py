"""The part of a player's state that is about finding a game. No I/O here. Its twin is `state/lobby-state.js`."""

from collections.abc import Callable

from kabal_protocol.lobby.messages import Duel, Lobby
from kabal_protocol.lobby.parts import DuelOffer
from kabal_protocol.lobby.requests import FollowLobby
from kabal_protocol.messages import Error, Welcome
from kabal_protocol.requests import Request

from .notices import Notice


class LobbyState:
    def __init__(self, send: Callable[[Request], None]) -> None:
        self.view: Lobby | None = None
        """Who is there, while we follow the lobby."""
        self.last_sent: DuelOffer | None = None
        """Our latest challenge by name, also once it has ended."""
        self.received: list[DuelOffer] = []
        """The open challenges to us, oldest first."""
        self._following: FollowLobby | None = None
        self._player_id = ""
        self._send = send

    @property
    def sent(self) -> DuelOffer | None:
        """Our challenge by name, while it is open."""
        return self.last_sent if self.last_sent and self.last_sent.state == "open" else None

    def hear(self, notice: Notice, asked: Request | None) -> None:
        if isinstance(asked, FollowLobby) and not isinstance(notice, Error):
            self._following, self.view = asked if asked.follow else None, None
        match notice:
            case Lobby() if self._following:
                self.view = notice
            case Duel():
                self._note(notice)
            case Welcome():
                self._catch_up(notice)

    def _note(self, offer: DuelOffer) -> None:
        if offer.challenger.id != self._player_id:
            others = [it for it in self.received if it.offer != offer.offer]
            self.received = [*others, offer] if offer.state == "open" else others
        elif offer.state == "open" or not self.sent or self.sent.offer == offer.offer:
            self.last_sent = offer

    def _catch_up(self, welcome: Welcome) -> None:
        """An offer that the welcome no longer names has ended while we were away."""
        self._player_id, self.received = welcome.player.id, []
        if self.sent:
            self.last_sent = self.sent.model_copy(update={"state": "expired"})
        for offer in welcome.duels:
            self._note(offer)
        if self._following:
            self._send(FollowLobby(named=self._following.named))
