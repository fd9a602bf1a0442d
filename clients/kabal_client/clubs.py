"""Joining clubs and organising them. What anyone may read of a club is on `Api`."""

from typing import Any

from kabal_protocol.clubs import requests
from kabal_protocol.clubs.messages import Club, ClubDaily, Season
from kabal_protocol.clubs.messages import Clubs as OwnClubs
from kabal_protocol.clubs.parts import ClubAction, Membership, Weekday

from .account import Asker
from .tournaments import checked


class Clubs:
    """To hold a single tournament in a club, pass `club` to `client.tournaments.create`."""

    def __init__(self, client: Asker) -> None:
        self._ask = client.ask

    async def create(self, name: str, *, zone: str = "UTC", about: str = "") -> Club:
        """We organise it. Its `invitation` is what to pass on."""
        return await self._ask(checked(requests.CreateClub, name=name, zone=zone, about=about), Club)

    async def join(self, invitation: str) -> Club:
        return await self._ask(checked(requests.JoinClub, code=invitation), Club)

    async def leave(self, code: str) -> Club:
        return await self._ask(checked(requests.LeaveClub, code=code), Club)

    async def own(self) -> list[Membership]:
        return (await self._ask(requests.GetClubs(), OwnClubs)).clubs

    async def get(self, code: str) -> Club:
        """With what only members or organisers see."""
        return await self._ask(checked(requests.GetClub, code=code), Club)

    async def daily(self, code: str, game: str, date: str | None = None) -> ClubDaily:
        return await self._ask(checked(requests.GetClubDaily, code=code, game=game, date=date), ClubDaily)

    async def season(self, code: str, season: str | None = None) -> Season:
        """With our own line however far down it is."""
        return await self._ask(checked(requests.GetSeason, club=code, season=season), Season)

    async def manage(self, code: str, action: ClubAction, **fields: Any) -> Club:
        """`fields` are those of `manage_club`."""
        return await self._ask(checked(requests.ManageClub, code=code, action=action, **fields), Club)

    async def add_weekly(self, code: str, name: str, weekday: Weekday, time: str, **choices: Any) -> Club:
        """`time` is `HH:MM` in the club's zone. `choices` are the other fields of `add_weekly`, such as `game`."""
        request = checked(requests.AddWeekly, club=code, name=name, weekday=weekday, time=time, **choices)
        return await self._ask(request, Club)

    async def set_season(
        self, code: str, name: str, first: str, last: str, *, best: int, season: str | None = None
    ) -> Club:
        """Add a season, or change the `season` with that id."""
        request = checked(requests.SetSeason, club=code, name=name, first=first, last=last, best=best, season=season)
        return await self._ask(request, Club)
