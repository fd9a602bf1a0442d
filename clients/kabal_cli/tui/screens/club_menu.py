"""What a member or an organiser can do about a club. Each method raises Refusal."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from kabal_client import Client
from kabal_engine import Refusal
from kabal_protocol.clubs.messages import Club
from kabal_protocol.clubs.parts import ClubAction, SeasonTerms, Weekly
from kabal_protocol.clubs.requests import MOST_SEASON_EVENTS

from ...text import clubs
from ...text.language import t
from ...text.parsing import read_date, read_time_of_day, read_weekday, read_whole_number
from ...text.server_words import refusal_text
from ..dialogs import Dialogs
from .tournament_form import TournamentForm

T = TypeVar("T")


class ClubMenu:
    def __init__(self, dialogs: Dialogs, client: Client, club: Club) -> None:
        self._dialogs, self._client, self._club = dialogs, client, club

    async def open(self) -> None:
        for_organisers = {
            "i": (t("Show the invitation"), self._invite),
            "t": (t("Hold a tournament"), self._hold),
            "w": (t("Weekly tournaments"), self._weeklies),
            "s": (t("Seasons"), self._seasons),
            "e": (t("Change the club"), self._edit),
        }
        entries = (for_organisers if self._club.role == "organiser" else {}) | {"l": (t("Leave the club"), self._leave)}
        if key := await self._dialogs.menu(self._club.name, {key: label for key, (label, _) in entries.items()}):
            await entries[key][1]()

    async def about_member(self, player_id: str) -> None:
        actions: dict[ClubAction, str] = {"readmit": t("Let them join again")}
        for member in (it for it in self._club.members or [] if it.id == player_id):
            actions = (
                {"drop_organiser": t("End the role")} if member.organiser else {"add_organiser": t("Make an organiser")}
            )
            actions["remove"] = t("Remove from the club")
        name = next(it.name for it in [*(self._club.members or []), *(self._club.removed or [])] if it.id == player_id)
        if action := await self._choose(name, actions):
            await self._manage(action, player=player_id)

    async def _invite(self) -> None:
        club, server = self._club, self._client.server
        link = club.invitation and clubs.invitation_link(club, server)
        await self._dialogs.invitation(club.name, clubs.describe_club_invitation(club, server), link)

    async def _hold(self) -> None:
        await TournamentForm(self._dialogs, self._client).create(club=self._club.code)

    async def _weeklies(self) -> None:
        weeklies = {it.id: it for it in self._club.weeklies}
        choices = {key: clubs.describe_weekly(it) for key, it in weeklies.items()} | {"new": t("Add one")}
        if key := await self._dialogs.menu(t("Weekly tournaments"), choices):
            await (self._change_weekly(weeklies[key]) if key in weeklies else self._add_weekly())

    async def _add_weekly(self) -> None:
        heading = t("A weekly tournament")
        if not (weekday := await self._read(heading, t("Its day of the week:"), read_weekday, t("Friday"))):
            return
        if time := await self._read(heading, t("Its time in {zone}:", zone=self._club.zone), read_time_of_day, "19:00"):
            add = partial(self._client.clubs.add_weekly, self._club.code, weekday=weekday, time=time)
            await TournamentForm(self._dialogs, self._client).repeat(add)

    async def _change_weekly(self, weekly: Weekly) -> None:
        toggle: dict[ClubAction, str] = (
            {"resume_weekly": t("Resume it")} if weekly.paused else {"pause_weekly": t("Pause it")}
        )
        if action := await self._choose(weekly.name, {**toggle, "drop_weekly": t("Delete it")}):
            await self._manage(action, clubs.COST_OF_STOPPING_WEEKLY * (action != "resume_weekly"), weekly=weekly.id)

    async def _seasons(self) -> None:
        seasons = {it.id: it for it in self._club.seasons}
        key = await self._dialogs.menu(
            t("Seasons"), {key: it.name for key, it in seasons.items()} | {"new": t("Add one")}
        )
        actions: dict[ClubAction, str] = {"set": t("Change it"), "drop_season": t("Delete it")}
        if key == "new":
            await self._set_season(None)
        elif key and (action := await self._choose(seasons[key].name, actions)):
            drop = partial(self._manage, action, clubs.COST_OF_DROPPING_SEASON, season=key)
            await (self._set_season(seasons[key]) if action == "set" else drop())

    async def _set_season(self, old: SeasonTerms | None) -> None:
        questions: dict[str, tuple[str, Callable[[str], Any]]] = {
            "name": (t("Its name:"), str),
            "first": (t("Its first day, as YYYY-MM-DD:"), read_date),
            "last": (t("Its last day:"), read_date),
            "best": (t("How many tournaments count:"), lambda it: read_whole_number(it, 1, MOST_SEASON_EVENTS)),
        }
        terms: dict[str, Any] = {}
        for field, (question, read) in questions.items():
            if (answer := await self._read(t("A season"), question, read, str(getattr(old, field, "")))) is None:
                return
            terms[field] = answer
        await self._client.clubs.set_season(self._club.code, season=old.id if old else None, **terms)

    async def _edit(self) -> None:
        fields = {"name": t("Name"), "about": t("About"), "zone": t("Time zone")}
        choices = {key: f"{label}: {getattr(self._club, key)}" for key, label in fields.items()}
        more = {"new": t("Make a new invitation"), "end": t("Take no new members"), "close": t("Close the club")}
        key = await self._dialogs.menu(t("Change the club"), choices | more)
        if key in fields:
            if typed := await self._dialogs.question(t("Change the club"), f"{fields[key]}:", getattr(self._club, key)):
                await self._manage("set", **{key: typed})
        elif key == "close":
            question = " ".join([clubs.COST_OF_CLOSING, t("Type its name:")])
            if typed := await self._dialogs.question(t("Close the club?"), question):
                await self._manage("close", name=typed)
        elif key:
            await self._manage("new_invitation" if key == "new" else "end_invitation", clubs.COST_OF_ENDING_INVITATION)

    async def _leave(self) -> None:
        if await self._dialogs.confirm(
            t("Leave the club?"), clubs.COST_OF_LEAVING, yes=t("Yes, leave"), no=t("No, stay")
        ):
            await self._client.clubs.leave(self._club.code)

    async def _manage(self, action: ClubAction, cost: str = "", **fields: Any) -> None:
        if not cost or await self._dialogs.confirm(t("Are you sure?"), cost, yes=t("Yes"), no=t("No")):
            await self._client.clubs.manage(self._club.code, action, **fields)

    async def _choose(self, heading: str, actions: dict[ClubAction, str]) -> ClubAction | None:
        key = await self._dialogs.menu(heading, {str(it): label for it, label in actions.items()}, preselect=False)
        return next((it for it in actions if it == key), None)

    async def _read(self, heading: str, question: str, read: Callable[[str], T], typed: str | None) -> T | None:
        """It asks again until the answer can be read."""
        problem = ""
        while typed := await self._dialogs.question(heading, problem + question, typed or ""):
            try:
                return read(typed)
            except Refusal as refusal:
                problem = f"{refusal_text(refusal)}\n"
        return None
