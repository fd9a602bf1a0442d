"""Small questions and notices, shown over the screen that asks them. Escape answers None."""

import math
import time
from collections.abc import Mapping
from typing import Any, ClassVar, TypeVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static

from .appearance import Appearance
from .settings import UserSettings
from .widgets.choices import Choices

T = TypeVar("T")


class Dialog(ModalScreen[T | None]):
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "dismiss")]

    def __init__(self, appearance: Appearance, heading: str, body: str | Text = "") -> None:
        super().__init__()
        self.appearance, self.heading, self.body = appearance, heading, body
        self.set_class(len(body) > 60, "roomy")

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = self.appearance.text(self.heading)
            yield from self.contents()

    def contents(self) -> ComposeResult:
        if self.body:
            yield Static(self.appearance.text(self.body) if isinstance(self.body, str) else self.body, classes="body")


class Menu(Dialog[str]):
    """Answers the key of the choice that was made."""

    def __init__(self, appearance: Appearance, heading: str, choices: Mapping[str, str], body: str | Text = "") -> None:
        super().__init__(appearance, heading, body)
        self.choices = choices

    def contents(self) -> ComposeResult:
        yield from super().contents()
        yield Choices(
            {key: Text.assemble(f" {key}  ", self.appearance.text(label)) for key, label in self.choices.items()}
        )

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        if self.is_current:
            self.dismiss(event.option_id)


class EndMenu(Menu):
    """It opens by itself, so for a moment it ignores the keys that were meant for the cards."""

    IGNORE_KEYS_SECONDS: ClassVar[float] = 0.6

    _opened = math.inf

    def on_mount(self) -> None:
        self._opened = time.monotonic()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if time.monotonic() < self._opened + self.IGNORE_KEYS_SECONDS:
            event.prevent_default()
            event.stop()


class Question(Dialog[str]):
    def __init__(self, appearance: Appearance, heading: str, body: str, value: str = "") -> None:
        super().__init__(appearance, heading, body)
        self._value = value

    def contents(self) -> ComposeResult:
        yield from super().contents()
        yield Input(self._value, max_length=200, compact=True)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.value.strip() and self.is_current:
            self.dismiss(event.value.strip())


class InfoDialog(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [("enter,space,question_mark", "dismiss")]

    def contents(self) -> ComposeResult:
        with VerticalScroll():
            yield from super().contents()
        yield Static(self.appearance.key_line({"up/down": "scroll", "esc": "close"}))


def refusal_dialog(appearance: Appearance, explanation: str) -> InfoDialog:
    return InfoDialog(appearance, "Sorry", explanation)


class Dialogs:
    """Shows a dialog and waits for its answer. Textual allows that only inside a worker."""

    def __init__(self, app: App[Any], settings: UserSettings) -> None:
        self._app, self._settings = app, settings

    async def menu(self, heading: str, choices: Mapping[str, str], body: str = "") -> str | None:
        return await self._app.push_screen_wait(Menu(self._settings.appearance, heading, choices, body))

    async def question(self, heading: str, body: str, value: str = "") -> str | None:
        return await self._app.push_screen_wait(Question(self._settings.appearance, heading, body, value))

    async def info(self, heading: str, body: str) -> None:
        await self._app.push_screen_wait(InfoDialog(self._settings.appearance, heading, body))
