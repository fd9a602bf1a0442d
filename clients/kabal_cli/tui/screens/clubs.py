"""The player's clubs, and one club with its tournaments, season, dailies and members."""

from typing import Final

from textual import work
from textual.binding import Binding
from textual.widgets import DataTable

from kabal_client import Client
from kabal_engine import GAMES
from kabal_protocol.clubs.messages import Club

from ...text import clubs
from ...text.formatting import Rows
from ...text.language import t, tc
from ...text.listings import board_rows, board_title
from ...text.tournament_rows import tournaments_rows
from ..dialogs import Dialogs
from ..widgets.choices import next_after
from .club_menu import ClubMenu
from .list_screen import ListScreen
from .profile import ProfileScreen

_VIEWS: Final = {
    "coming": tc("tab", "Coming"),
    "results": tc("tab", "Results"),
    "season": tc("tab", "Season"),
    "dailies": tc("tab", "Dailies"),
    "members": tc("tab", "Members"),
}
FOR_MEMBERS: Final = ("dailies", "members")


class ClubsScreen(ListScreen[str]):
    """It answers the code of a tournament, as `ClubScreen` does."""

    BINDINGS = [("j", "open('join')"), ("n", "open('new')")]
    KEYS = {
        "enter": tc("key", "open"),
        "j": tc("key", "join by invitation"),
        "n": tc("key", "found a new one"),
    }

    async def fetch(self, **page: str | None) -> None:
        own = await self.client.clubs.own()
        self.fill(t("Clubs"), clubs.clubs_rows(own), "" if own else clubs.NO_CLUBS)

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        self.action_open(self.rows.get_row_at(event.cursor_row)[0].plain)

    @work(exclusive=True, group="open")
    async def action_open(self, wish: str) -> None:
        with self.saying_refusals():
            if club := await self._club_for(wish):
                tournament = await Dialogs(self.app).show(ClubScreen(self.client, club))
                self.action_choose(tournament) if tournament else self.load()

    async def _club_for(self, wish: str) -> Club | None:
        ask, own = Dialogs(self.app).question, self.client.clubs
        if wish == "join":
            return await own.join(code) if (code := await ask(t("Join a club"), t("Its invitation or link:"))) else None
        if wish != "new":
            return await own.get(wish)
        name = await ask(t("A new club"), t("Its name:"))
        zone = name and await ask(t("A new club"), t("Its time zone, such as Europe/Oslo:"))
        return await own.create(name, zone=zone) if name and zone else None


class ClubScreen(ListScreen[str]):
    BINDINGS = [
        Binding("left", "view(-1)", priority=True),
        Binding("right", "view(1)", priority=True),
        ("g", "another"),
        ("m", "menu"),
    ]
    KEYS = {
        "left/right": tc("key", "view"),
        "enter": tc("key", "open"),
        "g": tc("key", "game/season"),
        "m": tc("key", "club menu"),
    }

    def __init__(self, client: Client, club: Club) -> None:
        super().__init__(client)
        self.club, self._view, self._game = club, "coming", self.app.settings.game.id
        self.targets: list[str | None] = []
        """What each row stands for."""
        self._season: str | None = None

    async def fetch(self, **page: str | None) -> None:
        self.targets = []
        self.club = club = await self.client.clubs.get(self.club.code)
        rows, about, self.targets = await self._contents(club, self._view)
        views = "  ".join(f"[{name}]" if it == self._view else f" {name} " for it, name in _VIEWS.items())
        self.fill(club.name, rows, "" if self.targets else t("Nothing yet."), f"{views}\n\n{about}")

    async def _contents(self, club: Club, view: str) -> tuple[Rows, str, list[str | None]]:
        api = self.client.api
        if view in FOR_MEMBERS and club.members is None:
            return [[""]], t("Only members see this."), []
        if view == "coming":
            coming = await api.coming(club.code)
            calendar = clubs.calendar_line(self.client.server, club.code, coming)
            return clubs.coming_rows(coming), calendar, [it.code for it in coming.events]
        if view == "results":
            played = [it for it in (await api.tournaments(club=club.code, limit=100)).tournaments if it.winners]
            return tournaments_rows(played), t("The latest first."), [it.code for it in played]
        if view == "dailies":
            board = clubs.as_board(await self.client.clubs.daily(club.code, self._game))
            return board_rows(board), board_title(board), [it.player for it in board.entries]
        if view == "members":
            everyone = [*(club.members or []), *(club.removed or [])]
            return clubs.members_rows(club), clubs.describe_standing(club), [it.id for it in everyone]
        if not club.seasons:
            return [[""]], t("The club has no season."), []
        still_there = any(it.id == self._season for it in club.seasons)
        season = await self.client.clubs.season(club.code, self._season if still_there else None)
        self._season = season.terms.id
        return clubs.season_rows(season), clubs.season_heading(season), [it.player for it in season.standings]

    def action_view(self, step: int) -> None:
        self._view, self.targets = next_after(self._view, _VIEWS, step), []
        self.load()

    def action_another(self) -> None:
        if self._view == "dailies":
            self._game = next_after(self._game, GAMES)
        elif self._view == "season" and self._season in (seasons := [it.id for it in self.club.seasons]):
            self._season = next_after(self._season, seasons)
        self.load()

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        if event.cursor_row >= len(self.targets):
            return
        if not (target := self.targets[event.cursor_row]):
            self.say(t("That one opens for entry once the one before it is over."))
        elif self._view in ("coming", "results"):
            self.action_choose(target)
        elif self._view == "members" and self.club.role == "organiser":
            self.action_menu(target)
        else:
            self.app.push_screen(ProfileScreen(self.client, target))

    @work(exclusive=True, group="menu")
    async def action_menu(self, member: str | None = None) -> None:
        menu = ClubMenu(Dialogs(self.app), self.client, self.club)
        async with Dialogs(self.app).explaining_refusals():
            await (menu.about_member(member) if member else menu.open())
        self.load()
