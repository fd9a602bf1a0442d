"""The home screen."""

import asyncio
from contextlib import suppress
from typing import ClassVar, Final

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import OptionList, Static

from kabal_engine import GAMES, Game, Refusal
from kabal_engine.rulebook import rules_of

from ...play.intent import QuickMatch
from ...play.offline_game import OfflineGame
from ...text.contests import title
from ...text.formatting import span
from ...text.listings import daily_standing
from . import menus
from .base import KabalScreen
from .dialogs import Choices, Menu, Notice
from .offline import SoloScreen

ENTRIES: Final = {
    "m": "Quick match",
    "b": "Race a bot",
    "r": "Rooms",
    "d": "Today's dailies",
    "c": "Challenges",
    "p": "Practice",
    "o": "Play offline",
    "l": "Leaderboards",
    "f": "Profile",
    "w": "Watch",
    "u": "Rules",
    "s": "Settings",
    "q": "Quit",
}
_QUESTIONS: Final = {
    "b": menus.bot_race,
    "r": menus.room,
    "d": menus.daily,
    "c": menus.challenge,
    "p": menus.practice,
}
_SWITCHES: Final = {
    "a": ("autoplay", "Safe autoplay"),
    "f": ("four_colour", "Four-colour pack"),
    "l": ("light", "Light theme"),
    "s": ("ascii", "ASCII only"),
}


class HomeScreen(KabalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [("left", "game(-1)"), ("right,g,tab", "game(1)")]

    def compose(self) -> ComposeResult:
        with Vertical(id="hall"):
            yield Static(id="banner")
            with Horizontal(id="choices"):
                yield Choices({key: Text(f" {key}  {label}") for key, label in ENTRIES.items()})
                yield Static(id="news")
        yield Static(id="keys")

    @property
    def game(self) -> Game:
        return GAMES.get(self.kabal.preferences.game) or next(iter(GAMES.values()))

    def on_screen_resume(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        look = self.look
        tabs = [Text(f" {it.title} ", "reverse bold" if it is self.game else "") for it in GAMES.values()]
        suits = " ".join(look.suit(suit) for suit in range(4))
        name = Text.assemble(("k a b a l", look.accent), (f"   {suits}   competitive solitaire", look.faint))
        self.query_one("#banner", Static).update(Text("\n\n").join([name, Text("  ").join(tabs)]))
        keys = {"left/right": "game", "up/down": "choose", "enter": "go", "q": "quit"}
        self.query_one("#keys", Static).update(self.key_line(keys))
        self._show_news()

    def action_game(self, step: int) -> None:
        games = list(GAMES)
        self.kabal.prefer(game=games[(games.index(self.game.id) + step) % len(games)])
        self.redraw()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if not self.kabal.busy:
            self.kabal.do(self._open(event.option_id or ""))

    async def _open(self, key: str) -> None:
        app, game = self.kabal, self.game
        if key == "q":
            await app.action_quit()
        elif key == "o":
            await app.push_screen_wait(SoloScreen(await asyncio.to_thread(OfflineGame.open, game, None)))
        elif key == "u":
            points = [*(f"- {rule}" for rule in rules_of(game)), "", "Advice", *(f"- {it}" for it in game.advice)]
            await app.push_screen_wait(Notice(game.title, "\n".join(points)))
        elif key == "s":
            await self._settings()
        elif client := await app.online():
            from .listings import BoardsScreen, ProfileScreen, RacesScreen

            if key in "lfw":
                screens = {
                    "l": BoardsScreen(client, game.id),
                    "f": ProfileScreen(client, client.player.id),
                    "w": RacesScreen(client),
                }
                await app.push_screen_wait(screens[key])
            elif intent := await _QUESTIONS[key](app, client, game.id) if key in _QUESTIONS else QuickMatch(game.id):
                await app.play(client, intent)

    async def _settings(self) -> None:
        app = self.kabal
        while True:
            now = {key: getattr(app.preferences, name) for key, (name, _) in _SWITCHES.items()}
            choices = {key: f"[{'x' if now[key] else ' '}] {label}" for key, (_, label) in _SWITCHES.items()}
            if not (key := await app.push_screen_wait(Menu("Settings", choices))):
                return
            app.prefer(**{_SWITCHES[key][0]: not now[key]})

    @work(exclusive=True)
    async def _show_news(self) -> None:
        news, client = self.query_one("#news", Static), self.kabal.client
        if not client:
            news.update(self.text(f"Not connected to\n{self.kabal.server}"))
            return
        lines = [Text(self.text(client.player.name).plain, self.look.accent), Text(client.server, self.look.faint)]
        with suppress(Refusal):
            dailies, profile = await asyncio.gather(
                client.api.dailies(client.player.id), client.api.profile(client.player.id)
            )
            for record in (it for it in profile.games if it.game == self.game.id):
                rated = f"Rating {record.rating}{'?' * record.provisional}" if record.rating else "Not yet rated"
                lines += [Text(), Text(f"{rated}, won {record.won} of {record.played}")]
            lines += [Text(), Text(f"Dailies of {dailies.date}", self.look.accent)]
            lines += [self.text(f"{title(it.game)}: {daily_standing(it).partition(';')[0]}") for it in dailies.games]
            lines.append(Text(f"The next are in {span(dailies.next_in_ms)}", self.look.faint))
        news.update(Text("\n").join(lines))
