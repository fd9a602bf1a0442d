"""Small questions and notices, shown over the screen that asks them. Escape answers None."""

import time
from collections.abc import Mapping
from typing import ClassVar, TypeVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static
from textual.widgets.option_list import Option

from .base import KabalScreen

T = TypeVar("T")


class Choices(OptionList):
    """A list in which each choice has a key of its own."""

    def __init__(self, choices: Mapping[str, Text]) -> None:
        super().__init__(*(Option(label, id=key) for key, label in choices.items()), compact=True)

    def on_key(self, event: events.Key) -> None:
        if event.character in [option.id for option in self.options]:
            event.stop()
            self.highlighted = self.get_option_index(event.character or "")
            self.action_select()


class Dialog(KabalScreen[T | None], ModalScreen[T | None]):
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "dismiss")]

    def __init__(self, heading: str, body: str | Text = "") -> None:
        super().__init__()
        self.heading, self.body = heading, body
        self.set_class(len(body) > 60, "roomy")

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = self.text(self.heading)
            yield from self.contents()

    def contents(self) -> ComposeResult:
        if self.body:
            yield Static(self.text(self.body) if isinstance(self.body, str) else self.body, classes="body")


class Menu(Dialog[str]):
    """Answers the key of the choice that was made."""

    def __init__(self, heading: str, choices: Mapping[str, str], body: str | Text = "") -> None:
        super().__init__(heading, body)
        self.choices = choices

    def contents(self) -> ComposeResult:
        yield from super().contents()
        yield Choices({key: Text.assemble(f" {key}  ", self.text(label)) for key, label in self.choices.items()})

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        if self.is_current:
            self.dismiss(event.option_id)


class Ending(Menu):
    """It opens by itself, so for a moment it ignores the keys that were meant for the cards."""

    DEAF_SECONDS: ClassVar[float] = 0.6

    def on_mount(self) -> None:
        self._opened = time.monotonic()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if time.monotonic() < self._opened + self.DEAF_SECONDS:
            event.prevent_default()
            event.stop()


class Question(Dialog[str]):
    def __init__(self, heading: str, body: str, value: str = "") -> None:
        super().__init__(heading, body)
        self._value = value

    def contents(self) -> ComposeResult:
        yield from super().contents()
        yield Input(self._value, max_length=200, compact=True)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.value.strip() and self.is_current:
            self.dismiss(event.value.strip())


class Notice(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [("enter,space,question_mark", "dismiss")]

    def contents(self) -> ComposeResult:
        with VerticalScroll():
            yield from super().contents()
        yield Static(self.key_line({"up/down": "scroll", "esc": "close"}))
