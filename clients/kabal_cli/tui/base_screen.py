"""What every screen and dialog has in common."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from textual.messages import Prune
from textual.screen import Screen

from kabal_client.client import Client, Listener
from kabal_engine import Refusal

from ..text.server_words import refusal_text
from .appearance import Appearance
from .settings import AppWithSettings

T = TypeVar("T")


class BaseScreen(Screen[T]):
    app: AppWithSettings
    _stop_listening: Callable[[], None] | None = None

    @property
    def appearance(self) -> Appearance:
        return self.app.settings.appearance

    def say(self, remark: str) -> None:
        raise NotImplementedError

    @contextmanager
    def saying_refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.say(refusal_text(refusal))

    def listen(self, client: Client, listener: Listener) -> None:
        """For as long as the screen is open."""
        self._stop_listening = client.listen(listener)

    def on_unmount(self) -> None:
        if self._stop_listening:
            self._stop_listening()

    def close_dialogs(self) -> None:
        while self.app.screen is not self and self in self.app.screen_stack:
            self.app.pop_screen()

    async def on_prune(self, event: Prune) -> None:
        """Textual cancels a screen's workers only after removing its widgets, so one could draw on what has gone."""
        self.workers.cancel_node(self)
