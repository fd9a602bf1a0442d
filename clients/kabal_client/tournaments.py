"""Playing in tournaments, following them and organising them."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from pydantic import BaseModel, ValidationError

from kabal_engine import Refusal
from kabal_protocol.codec import describe
from kabal_protocol.messages import Ok
from kabal_protocol.requests import Request
from kabal_protocol.tournaments import requests
from kabal_protocol.tournaments.messages import Tournament
from kabal_protocol.tournaments.parts import Action, Format

from .account import Asker
from .run import Run
from .state import PlayerState

M = TypeVar("M", bound=BaseModel)
T = TypeVar("T")


class StatefulAsker(Asker, Protocol):
    state: PlayerState

    async def until(self, condition: Callable[[], T | None]) -> T: ...


def checked(model: type[M], **fields: Any) -> M:
    """Raises Refusal for a value out of its range, and for a misspelt name, which the server would pass over."""
    if unknown := sorted(fields.keys() - model.model_fields.keys()):
        raise Refusal.of("bad_tournament.choice", fault=f"there is no {', '.join(unknown)}")
    try:
        return model(**fields)
    except ValidationError as error:
        raise Refusal.of("bad_tournament.choice", fault=describe(error)) from None


class Tournaments:
    """Each answer is the tournament as it then stands. `client.state.tournaments` keeps it up to date afterwards."""

    def __init__(self, client: StatefulAsker) -> None:
        self._client = client

    async def create(self, name: str, game: str | None = None, format: Format = "series", **choices: Any) -> Tournament:
        """We organise it, and are not entered. `choices` are the other fields of `create_tournament`."""
        return await self._ask(checked(requests.CreateTournament, name=name, game=game, format=format, **choices))

    async def join(self, code: str) -> Tournament:
        """By its join code or link. This also accepts a match."""
        return await self._ask(checked(requests.JoinTournament, code=code))

    async def leave(self, code: str) -> Tournament:
        """Withdraw, resigning any run in it. This also declines a match."""
        return await self._ask(checked(requests.LeaveTournament, code=code))

    async def sit_out(self, code: str, out: bool = True) -> Tournament:
        return await self._ask(checked(requests.SitOut, code=code, out=out))

    async def offer_match(self, best_of: int = 3) -> Tournament:
        """To the other player in our room, who finds it in `state.tournaments.invitation`."""
        return await self._ask(checked(requests.OfferMatch, best_of=best_of))

    async def direct(self, code: str, action: Action, **fields: Any) -> Tournament:
        """Make a ruling. `fields` are those of `direct`, with `settings` as a dict."""
        if isinstance(settings := fields.get("settings"), dict):
            fields["settings"] = checked(requests.Choices, **settings)
        return await self._ask(checked(requests.Direct, code=code, action=action, **fields))

    async def get(self, code: str) -> Tournament:
        """With the whole table and bracket, and with our own part in it, which `Api.tournament` lacks."""
        return await self._ask(checked(requests.GetTournament, code=code))

    async def follow(self, code: str) -> Tournament:
        """Hear of its changes and its live races, across reconnections too. A client follows one at a time."""
        return await self._ask(checked(requests.FollowTournament, code=code))

    async def stop_following(self) -> None:
        await self._client.ask(requests.FollowTournament(code=None), Ok)

    async def next_run(self, code: str) -> Run | None:
        """Wait for our next cards in the one with this public code. None once we have nothing more to play in it."""
        state = self._client.state
        if not state.tournaments.get(code):
            code = (await self.get(code)).code

        def dealt() -> Run | None:
            return run if (run := state.live_run) and run.tournament == code else None

        def more_to_play() -> bool:
            return state.racing_in == code or any(it.code == code for it in state.tournaments.awaited)

        await self._client.until(lambda: dealt() or not more_to_play())
        return dealt()

    async def finished(self, code: str) -> Tournament:
        """Follow it until it has finished, and return the whole final table."""
        code = (await self.follow(code)).code
        await self._client.until(lambda: (it := self._client.state.tournaments.get(code)) and it.state == "finished")
        return await self.get(code)

    async def _ask(self, request: Request) -> Tournament:
        return await self._client.ask(request, Tournament)
