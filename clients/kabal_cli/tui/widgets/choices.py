"""The list in a menu, and stepping through choices."""

import time
from collections.abc import Iterable, Mapping
from typing import TypeVar

from rich.text import Text
from textual import events
from textual.widgets import OptionList
from textual.widgets.option_list import Option

T = TypeVar("T")


def next_after(present: T, choices: Iterable[T], step: int = 1) -> T:
    """Round and round. The first follows one that is not among them."""
    values = list(choices)
    return values[(values.index(present) + step) % len(values) if present in values else 0]


class Choices(OptionList):
    """A choice whose id is one character can be made with that key."""

    def __init__(self, choices: Mapping[str, Text]) -> None:
        super().__init__(*(Option(label, id=key) for key, label in choices.items()), compact=True)
        self._deaf_seconds = self._deaf_until = 0.0

    def ignore_clicks(self, seconds: float) -> None:
        """Until the mouse has rested for so long."""
        self._deaf_seconds, self._deaf_until = seconds, time.monotonic() + seconds

    def on_click(self, event: events.Click) -> None:
        if time.monotonic() < self._deaf_until:
            event.prevent_default()
            self.ignore_clicks(self._deaf_seconds)

    def on_key(self, event: events.Key) -> None:
        key = (event.character or "").lower()
        if key in [option.id for option in self.options]:
            event.stop()
            if not self.get_option(key).disabled:
                self.highlighted = self.get_option_index(key)
                self.action_select()
        elif event.key == "tab" and self.screen.is_modal:
            event.stop()
            self.action_cursor_down()
