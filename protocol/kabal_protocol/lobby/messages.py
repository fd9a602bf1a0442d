"""What the server says to those who look for a game."""

from typing import Literal, TypeAlias

from kabal_protocol.envelope import BaseMessage
from kabal_protocol.listings import PublicRace
from kabal_protocol.open_values import Open
from kabal_protocol.parts import Level, Player
from kabal_protocol.tournaments.parts import TournamentBrief

from .parts import DuelOffer, ListedChallenge, ListedRoom, PastWin


class Lobby(BaseMessage):
    """Who is there. It is the same for everyone, and may be a few seconds old."""

    type: Literal["lobby"] = "lobby"
    online: int
    """How many people are connected. Bots are left out, and so are those who only look at another page."""
    playing: int
    """How many of them are in a race, a daily or a challenge."""
    waiting: dict[str, int]
    """For each game whose queue is not empty, how many players await a quick match."""
    players: list[Player]
    """A few who are free to be challenged, and who have the lobby open or have chosen to be listed."""
    rooms: list[ListedRoom]
    challenges: list[ListedChallenge]
    tournament: TournamentBrief | None
    """The next listed tournament to start, or else one that is under way."""
    race: PublicRace | None
    """A public race under way, with its leading players. A person who is not listed is `Anonymous`, with no id."""


class Duel(BaseMessage, DuelOffer):
    """A challenge by name has been made or has ended. Sent to both of its players."""

    type: Literal["duel"] = "duel"


class StandIns(BaseMessage):
    """Whom you could race at once. Neither race is rated."""

    type: Literal["stand_ins"] = "stand_ins"
    game: str
    bot: Open[Level] | None
    """The level to give in `race_bot`. `null` if the server has no bots."""
    ghost: PastWin | None
    """`null` if the server has no win for you to race."""


LobbyMessage: TypeAlias = Lobby | Duel | StandIns
