"""Finding a game: following the lobby, challenges by name, and a bot or a ghost instead of a wait."""

from collections.abc import Awaitable, Callable

from kabal_protocol.lobby import requests
from kabal_protocol.lobby.messages import Duel, StandIns
from kabal_protocol.lobby.messages import Lobby as LobbyView
from kabal_protocol.lobby.parts import DuelOffer
from kabal_protocol.messages import Ok, Room
from kabal_protocol.requests import Request

from .run import Run
from .tournaments import StatefulAsker


class Lobby:
    """`client.state.lobby` keeps who is there, and the challenges by name that are open."""

    def __init__(self, client: StatefulAsker, start: Callable[[Request], Awaitable[Run]]) -> None:
        self._client, self._start = client, start

    async def follow(self, follow: bool = True, *, named: bool = True) -> None:
        """Keep `client.state.lobby.view` up to date, and be `named` in the lobby meanwhile. False stops."""
        await self._client.ask(requests.FollowLobby(follow=follow, named=named), LobbyView if follow else Ok)

    async def be_listed(self, listed: bool = True) -> None:
        """Be named in the lobby whenever we are online, on any device, until we say otherwise."""
        await self._client.ask(requests.BeListed(listed=listed), Ok)

    async def list_challenge(self, code: str, *, listed: bool = True) -> None:
        """Show a challenge that we made to everyone, in place of any other of ours."""
        await self._client.ask(requests.ListChallenge(code=code, listed=listed), Ok)

    async def challenge(self, player: str, game: str) -> Duel:
        """By id or name. `answer` waits for what they say."""
        return await self._client.ask(requests.OfferDuel(player=player, game=game), Duel)

    async def answer(self, offer: DuelOffer) -> DuelOffer:
        """Wait until our offer has ended. If its `state` is then `accepted`, `next_run` waits for the race."""

        def ended() -> DuelOffer | None:
            latest = self._client.state.lobby.last_sent
            if latest is None or latest.offer != offer.offer:
                return offer.model_copy(update={"state": "cancelled"})
            return None if latest.state == "open" else latest

        return await self._client.until(ended)

    async def cancel(self) -> None:
        """Take back our open offer, if we have one."""
        if sent := self._client.state.lobby.sent:
            await self.decline(sent.offer)

    async def accept(self, offer: str) -> Room:
        """`next_run` waits for the race."""
        return await self._client.ask(requests.AcceptDuel(offer=offer), Room)

    async def decline(self, offer: str) -> Duel:
        return await self._client.ask(requests.DeclineDuel(offer=offer), Duel)

    async def stand_ins(self, game: str) -> StandIns:
        """A level for `race_bot`, and a past win for `race_ghost`."""
        return await self._client.ask(requests.GetStandIns(game=game), StandIns)

    async def race_ghost(self, game: str, run: str | None = None) -> Run:
        """Practise on a past winner's deal, against their ghost. It leaves the queue."""
        return await self._start(requests.RaceGhost(game=game, run=run))
