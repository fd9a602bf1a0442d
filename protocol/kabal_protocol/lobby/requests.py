"""What a client can ask in order to find a game."""

from typing import Literal, TypeAlias

from pydantic import Field

from kabal_protocol.envelope import BaseRequest, Text
from kabal_protocol.parts import is_none


class GetLobby(BaseRequest):
    """Answered by `lobby`."""

    type: Literal["lobby"] = "lobby"


class FollowLobby(BaseRequest):
    """Be sent `lobby` as it changes, for as long as this connection lasts. Answered by `lobby`."""

    type: Literal["follow_lobby"] = "follow_lobby"
    follow: bool = True
    """`false` stops it, and is answered by `ok`."""
    named: bool = Field(True, exclude_if=bool)
    """Whether you have the lobby open, and are named in it meanwhile. Give `false` if you only show it in passing."""


class BeListed(BaseRequest):
    """Be named in the lobby whenever you are online, and not only while you have it open. Answered by `ok`."""

    type: Literal["be_listed"] = "be_listed"
    listed: bool = True


class ListChallenge(BaseRequest):
    """As its maker, show a challenge and its code in the lobby. Answered by `ok`."""

    type: Literal["list_challenge"] = "list_challenge"
    code: Text
    listed: bool = True
    """`false` takes it out again."""


class OfferDuel(BaseRequest):
    """Challenge a player by name, in place of any open offer of yours. Answered by `duel`."""

    type: Literal["offer_duel"] = "offer_duel"
    player: Text
    """An id or a name."""
    game: Text


class AcceptDuel(BaseRequest):
    """Accept an offer made to you. Answered by `room`; `countdown` follows."""

    type: Literal["accept_duel"] = "accept_duel"
    offer: Text


class DeclineDuel(BaseRequest):
    """Decline an offer made to you, or cancel your own. Answered by `duel`."""

    type: Literal["decline_duel"] = "decline_duel"
    offer: Text


class GetStandIns(BaseRequest):
    """Ask whom you could race instead of waiting for a person. Answered by `stand_ins`."""

    type: Literal["stand_ins"] = "stand_ins"
    game: Text


class RaceGhost(BaseRequest):
    """Leave the queue, and practise on a past winner's deal against their ghost. Answered by `run`."""

    type: Literal["race_ghost"] = "race_ghost"
    game: Text
    run: Text | None = Field(None, exclude_if=is_none)
    """The win that `stand_ins` gave. Without it, the server chooses in the same way."""


LobbyRequest: TypeAlias = (
    FollowLobby | BeListed | ListChallenge | OfferDuel | AcceptDuel | DeclineDuel | GetStandIns | RaceGhost
)
