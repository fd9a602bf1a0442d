"""A player's statistics in one game: win rates, bests, the rating's graph and a month of dailies."""

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from kabal_client import Client
from kabal_engine import GAMES, Refusal
from kabal_protocol.stats import Calendar, Stats

from ...text.contests import labelled, title
from ...text.language import tc
from ...text.server_words import refusal_text
from ...text.stats import describe_calendar, describe_totals, month_after
from ..base_screen import BaseScreen
from ..widgets.choices import next_after


class StatsScreen(BaseScreen[None]):
    BINDINGS = [
        ("escape", "dismiss"),
        Binding("left", "month(-1)", priority=True),
        Binding("right", "month(1)", priority=True),
        ("g", "game"),
    ]

    def __init__(self, client: Client, player: str, game: str) -> None:
        super().__init__()
        self._client, self._player, self._game = client, player, game
        self._stats: Stats | None = None
        self._calendar: Calendar | None = None

    def compose(self) -> ComposeResult:
        with VerticalScroll():
            yield Static(id="heading")
        keys = {"g": tc("key", "game"), "left/right": tc("key", "month"), "esc": tc("key", "back")}
        yield Static(self.appearance.key_line(keys), id="keys")

    def on_mount(self) -> None:
        self._load(None)

    def action_game(self) -> None:
        self._game = next_after(self._game, GAMES)
        self._load(self._calendar.month if self._calendar else None)

    def action_month(self, step: int) -> None:
        shown = self._calendar
        if shown and shown.first_month <= (month := month_after(shown.month, step)) <= shown.today[:7]:
            self._load(month)

    @work(exclusive=True)
    async def _load(self, month: str | None) -> None:
        look, page = self.appearance, self.query_one("#heading", Static)
        try:
            self._stats = stats = self._stats or await self._client.stats(self._player)
            self._calendar = await self._client.calendar(self._game, month, self._player)
        except Refusal as refusal:
            page.update(look.text(refusal_text(refusal)))
            return
        totals = [describe_totals(it, in_ascii=look.ascii) for it in stats.games if it.game == self._game]
        month_name, _, days = describe_calendar(self._calendar).partition("\n")
        heading = look.text(f"{labelled(stats.player)}: {title(self._game)}", look.accent)
        lines = [heading, *map(look.text, totals), Text(), look.text(month_name, look.accent), look.text(days)]
        page.update(Text("\n").join(lines))
