"""The application. It builds the parts, hands each what it needs, and opens the first screen.

Screens do their background work in Textual's workers, so an exception in it ends the application with a traceback.
"""

import os

from textual import events
from textual.binding import Binding
from textual.widgets import Input

from kabal_client import DealChecked, Notice
from kabal_protocol.messages import Result
from kabal_protocol.moderation.messages import Notices

from ..play.intent import Intent, TournamentIntent
from ..play.keyboard import Keyboard
from ..play.offline_game import OfflineGame
from ..text.contests import rating_news, unfair_deal_text
from ..text.language import t
from ..text.moderation import notice_text
from .appearance import THEMES
from .connector import Connector
from .dialogs import Dialogs
from .screens.home import HomeScreen
from .screens.offline import OfflineScreen
from .settings import AppWithSettings, UserSettings


class KabalApp(AppWithSettings):
    CSS_PATH = "kabal.tcss"
    TITLE = "kabal"
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (120, "wide")]
    BINDINGS = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(
        self, server: str, name: str | None, start: Intent | TournamentIntent | OfflineGame | None = None
    ) -> None:
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self._start = start
        self.settings = UserSettings(on_change=self._apply_appearance)
        self.connector = Connector(server, name, Dialogs(self), self._hear)
        self.warnings: list[str] = []
        self._keyboard = Keyboard()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and event.is_printable and event.character and not event.is_forwarded:
            character = self._keyboard.us_character(event.character)
            if character != event.character and not isinstance(self.focused, Input):
                event = events.Key(character, character)
        await super().on_event(event)

    def on_mount(self) -> None:
        for theme in THEMES.values():
            self.register_theme(theme)
        self._apply_appearance()
        if isinstance(self._start, OfflineGame):
            self.push_screen(OfflineScreen(self._start), lambda _: self.exit())
        else:
            self.push_screen(HomeScreen(self.connector, self._start))

    async def on_unmount(self) -> None:
        await self.connector.close()

    def _hear(self, notice: Notice) -> None:
        if isinstance(notice, DealChecked) and notice.fault:
            self.warnings.append(unfair_deal_text(notice))
            self.notify(unfair_deal_text(notice), severity="error", timeout=60, markup=False)
        elif isinstance(notice, Notices):
            self.call_later(self._show_notices)
        elif isinstance(notice, Result):
            self._tell_of_rating(notice)

    def _tell_of_rating(self, result: Result) -> None:
        """Unless the race's own standings are there to show it."""
        if client := self.connector.client:
            ended = client.state.ended_run
            if not (ended and ended.contest == result.contest) and (news := rating_news(result, client.player.id)):
                self.notify(news, timeout=30, markup=False)

    def _show_notices(self) -> None:
        if (client := self.connector.client) and (unread := client.moderation.unread):
            for notice in unread:
                self.notify(notice_text(notice), title=t("From the moderators"), timeout=30, markup=False)
            client.moderation.mark_read_soon(unread)

    def _apply_appearance(self) -> None:
        appearance = self.settings.appearance
        # Only on the terminal's own colours does Textual send no colour at all.
        self.theme = THEMES[appearance.light].name if appearance.colour else "ansi-dark"
        self.set_class(appearance.ascii, "ascii")
        self.set_class(not appearance.colour, "colourless")
