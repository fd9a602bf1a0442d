"""Small questions and notices, shown over the screen that asks them. Escape answers None."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import ClassVar, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen, Screen
from textual.widgets import Input, OptionList, Static

from kabal_engine import Refusal

from ..text.language import t, tc
from ..text.qr_code import qr_code
from ..text.server_words import refusal_text
from .base_screen import BaseScreen
from .settings import AppWithSettings
from .widgets.choices import Choices

T = TypeVar("T")


class Dialog(ModalScreen[T | None], BaseScreen[T | None]):
    BINDINGS = [("escape", "dismiss")]

    def __init__(self, heading: str, body: str | Text = "") -> None:
        super().__init__()
        self.heading, self.body = heading, body
        self.set_class(len(body) > 60, "roomy")

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = self.appearance.text(self.heading)
            yield from self.contents()

    def contents(self) -> ComposeResult:
        if self.body:
            yield Static(self.appearance.text(self.body) if isinstance(self.body, str) else self.body, classes="body")


class Menu(Dialog[str]):
    """Answers the id of the choice that was made. An id of one character is also that choice's key."""

    def __init__(
        self, heading: str, choices: Mapping[str, str], body: str = "", *, preselect: bool = True, at: str | None = None
    ) -> None:
        """`at` is the choice to point at, in place of the first."""
        super().__init__(heading, body)
        self.choices = choices
        self._list = Choices(
            {
                key: Text.assemble(f" {key}  " if len(key) == 1 else " ", self.appearance.text(label))
                for key, label in choices.items()
            }
        )
        if not preselect:
            self._list.highlighted = None
        self._at = list(choices).index(at) if at and at in choices else None

    def on_mount(self) -> None:
        if self._at is not None:
            self._list.highlighted = self._at
            self.call_after_refresh(self._list.scroll_to_highlight)

    def contents(self) -> ComposeResult:
        yield from super().contents()
        yield self._list
        if all(len(key) > 1 for key in self.choices):
            yield Static(
                self.appearance.key_line({"up/down": tc("key", "choose"), "enter": tc("key", "go")}), classes="how"
            )

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        if self.is_current and event.option_id:
            self.choose(event.option_id)

    def choose(self, choice: str) -> None:
        self.dismiss(choice)


class Confirmation(Menu):
    """Answers "yes" only after an arrow or Tab, neither of which plays a card, or after a click."""

    def __init__(self, question: str, cost: str, *, yes: str, no: str = t("No, play on")) -> None:
        super().__init__(question, {"no": no, "yes": yes}, cost)


class EndMenu(Menu):
    """It opens by itself, under keys and clicks that were meant for the cards, so none of those chooses anything.

    Its last choice is the way out.
    """

    BINDINGS = [("escape", "point_at_way_out")]
    IGNORE_CLICKS_SECONDS: ClassVar[float] = 1

    def __init__(self, heading: str, choices: Mapping[str, str], body: str = "") -> None:
        super().__init__(heading, choices, body, preselect=False)

    def on_mount(self) -> None:
        self._list.ignore_clicks(self.IGNORE_CLICKS_SECONDS)

    def action_point_at_way_out(self) -> None:
        if self._list.highlighted is not None:
            self._list.action_last()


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


class InfoDialog(Dialog[None]):
    BINDINGS = [("enter,space,question_mark", "dismiss")]

    def contents(self) -> ComposeResult:
        with VerticalScroll():
            yield from super().contents()
        yield Static(self.appearance.key_line({"up/down": tc("key", "scroll"), "esc": tc("key", "close")}))


class Dialogs:
    """Shows a dialog and waits for its answer. Textual allows that only inside a worker."""

    def __init__(self, app: AppWithSettings) -> None:
        self._app, self.settings = app, app.settings

    async def show(self, screen: Screen[T]) -> T:
        """The worker may be cancelled at any moment.

        `push_screen_wait` first awaits the closing of the last dialog, and being cancelled then ends the application.
        """
        return await asyncio.shield(self._app.push_screen(screen, wait_for_dismiss=True))

    async def menu(
        self, heading: str, choices: Mapping[str, str], body: str = "", *, preselect: bool = True, at: str | None = None
    ) -> str | None:
        return await self.show(Menu(heading, choices, body, preselect=preselect, at=at))

    async def confirm(self, question: str, cost: str, *, yes: str, no: str) -> bool:
        return await self.show(Confirmation(question, cost, yes=yes, no=no)) == "yes"

    async def question(self, heading: str, body: str, value: str = "") -> str | None:
        return await self.show(Question(heading, body, value))

    async def info(self, heading: str, body: str) -> None:
        await self.show(InfoDialog(heading, body))

    async def invitation(self, heading: str, body: str, link: str | None) -> None:
        look = self.settings.appearance
        picture = [qr_code(link)] if link and not look.ascii else []
        await self.show(InfoDialog(heading, Text("\n").join([*picture, look.text(body)])))

    @asynccontextmanager
    async def explaining_refusals(self) -> AsyncIterator[None]:
        try:
            yield
        except Refusal as refusal:
            await self.info(t("Sorry"), refusal_text(refusal))
