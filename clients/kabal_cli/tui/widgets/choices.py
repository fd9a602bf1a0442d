"""The list in a menu."""

from collections.abc import Mapping

from rich.text import Text
from textual import events
from textual.widgets import OptionList
from textual.widgets.option_list import Option


class Choices(OptionList):
    """A list in which each choice has a key of its own."""

    def __init__(self, choices: Mapping[str, Text]) -> None:
        super().__init__(*(Option(label, id=key) for key, label in choices.items()), compact=True)

    def on_key(self, event: events.Key) -> None:
        if event.character in [option.id for option in self.options]:
            event.stop()
            self.highlighted = self.get_option_index(event.character or "")
            self.action_select()
