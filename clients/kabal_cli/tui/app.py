"""The application: its connection, its preferences, and the way between its screens."""

import asyncio
import os
from collections.abc import Coroutine
from contextlib import AsyncExitStack, suppress
from typing import Any, ClassVar
from urllib.parse import urlsplit

from textual import work
from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import Screen

from kabal_client import DEFAULT_SERVER, Api, Client, DealChecked, Notice, server_url
from kabal_client.address import is_loopback
from kabal_engine import Refusal

from ..play.intent import Daily, Intent, JoinChallenge, JoinRoom, QuickMatch, Resume, withdraw
from ..play.offline_game import OfflineGame
from ..play.sign_in import known_name, signed_in
from ..storage.preferences import Preferences
from ..text.contests import describe_contest
from ..text.listings import describe_dailies
from .appearance import THEMES, Look
from .screens import dialogs
from .screens.contest import ContestScreen
from .screens.home import HomeScreen
from .screens.offline import SoloScreen


class KabalApp(App[None]):
    CSS_PATH = "kabal.tcss"
    TITLE = "kabal"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, server: str, name: str | None, start: Intent | OfflineGame | None = None) -> None:
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.server, self._player_name, self._start = server, name, start
        self.preferences = Preferences.load()
        self.look = Look.of(self.preferences)
        self.client: Client | None = None
        self.busy = False
        self.warnings: list[str] = []
        self._held_open = AsyncExitStack()
        self._home = HomeScreen()

    def on_mount(self) -> None:
        for theme in THEMES.values():
            self.register_theme(theme)
        self._apply_look()
        if isinstance(self._start, OfflineGame):
            self.push_screen(SoloScreen(self._start), lambda _: self.exit())
        else:
            self.push_screen(self._home)
            self.do(self._arrive(self._start))

    async def on_unmount(self) -> None:
        if self.client:
            await withdraw(self.client)
        await self._held_open.aclose()

    def prefer(self, **changes: object) -> None:
        self.preferences = self.preferences.model_copy(update=changes)
        with suppress(Refusal), Preferences.edit() as kept:
            for name, value in changes.items():
                setattr(kept, name, value)
        self._apply_look()

    def do(self, errand: Coroutine[Any, Any, object]) -> None:
        """One errand at a time, from the home screen and back to it."""
        self.busy = True
        self.run_worker(self._run_errand(errand))

    async def _run_errand(self, errand: Coroutine[Any, Any, object]) -> None:
        try:
            await errand
        except Refusal as refusal:
            await self.explain(refusal)
        finally:
            self.busy = False

    async def play(self, client: Client, intent: Intent) -> None:
        while await self.push_screen_wait(screen := ContestScreen(client, intent)) == "n":
            if screen.run and isinstance(intent, JoinRoom | Resume):
                intent = QuickMatch(screen.run.game.id)

    async def explain(self, refusal: Refusal, intent: Intent | None = None) -> None:
        text = refusal.message
        if refusal.code == "already_played" and self.client:
            with suppress(Refusal):
                if isinstance(intent, Daily):
                    text += f"\n\n{describe_dailies(await self.client.api.dailies(self.client.player.id), intent.game)}"
                elif isinstance(intent, JoinChallenge):
                    text += f"\n\n{describe_contest(await self.client.api.contest(intent.code))}"
        await self.push_screen_wait(dialogs.Notice("Sorry", text))

    def close_dialogs(self, down_to: Screen[Any]) -> None:
        while self.screen is not down_to and down_to in self.screen_stack:
            self.pop_screen()

    @work
    async def view_replay(self, run_id: str) -> None:
        from ..analysis.verify import open_text
        from .screens.replay import ReplayScreen

        try:
            game = open_text(await Api(self.server).replay_text(run_id))
            game.check()
        except Refusal as refusal:
            await self.explain(refusal)
            return
        assert game.replay
        self.push_screen(ReplayScreen(game.record, game.replay.player.name, [ms for _, ms in game.replay.moves]))

    @work
    async def stop_watching(self) -> None:
        with suppress(Refusal):
            if self.client:
                await self.client.watch(None)

    async def online(self) -> Client | None:
        """The connection, made now if need be. None if the player would rather do without."""
        if self.client and self.client.connection.failure:
            self.client = None
        question = "What shall we call you?"
        name = known_name(self.server, self._player_name)
        while self.client is None:
            try:
                if name is None:
                    await Api(self.server).dailies()
                    if not (name := await self.push_screen_wait(dialogs.Question("Welcome to kabal", question))):
                        return None
                self.client = await self._held_open.enter_async_context(
                    signed_in(self.server, name, listener=self._hear)
                )
            except Refusal as refusal:
                if refusal.code in ("name_taken", "bad_name"):
                    name, question = None, refusal.message
                elif refusal.code not in ("unreachable", "bad_server"):
                    raise
                elif not await self._mend_connection(refusal):
                    return None
        self._player_name = self.client.player.name
        self._home.redraw()
        return self.client

    async def _arrive(self, intent: Intent | None) -> None:
        if client := await self.online():
            under_way = await client.resumed()
            if intent or client.countdown or (under_way and under_way.kind != "practice"):
                await self.play(client, intent or Resume())

    async def _mend_connection(self, refusal: Refusal) -> bool:
        choices = {
            "o": "Play offline",
            "s": "Start a server on this machine",
            "a": "Use another address",
            "t": "Try again",
        }
        choice = await self.push_screen_wait(dialogs.Menu("No server answers", choices, refusal.message))
        if choice == "o":
            await self.push_screen_wait(SoloScreen(await asyncio.to_thread(OfflineGame.open, self._home.game, None)))
        elif choice == "s":
            await self._serve_here()
        elif choice == "a":
            typed = await self.push_screen_wait(dialogs.Question("Server", "Its address:", self.server))
            self.server = server_url(typed or self.server)
        return choice in ("s", "a", "t")

    async def _serve_here(self) -> None:
        """For as long as the app is open, on the same data as a plain `kabal serve`."""
        from ..host.server import read_settings, serving

        port = urlsplit(self.server if is_loopback(self.server) else DEFAULT_SERVER).port
        server = await self._held_open.enter_async_context(serving(read_settings(host="127.0.0.1", port=port)))
        self.server = server.url

    def _hear(self, notice: Notice) -> None:
        if isinstance(notice, DealChecked) and notice.fault:
            self.warnings.append(notice.warning)
            self.notify(notice.warning, severity="error", timeout=60, markup=False)

    def _apply_look(self) -> None:
        self.look = look = Look.of(self.preferences)
        # Only on the terminal's own colours does Textual send no colour at all.
        self.theme = THEMES[look.light].name if look.colour else "ansi-dark"
        self.set_class(look.ascii, "ascii")
        self.set_class(not look.colour, "colourless")
