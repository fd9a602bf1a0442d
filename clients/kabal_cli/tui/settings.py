"""The player's preferences while the client is open, and the appearance that follows from them."""

from collections.abc import Callable
from contextlib import suppress

from textual.app import App

from kabal_engine import GAMES, Game, Refusal

from ..storage.preferences import Preferences
from .appearance import Appearance


class UserSettings:
    def __init__(self, on_change: Callable[[], object]) -> None:
        self.preferences = Preferences.load()
        self.appearance = Appearance.of(self.preferences)
        self._on_change = on_change

    @property
    def game(self) -> Game:
        return GAMES.get(self.preferences.game) or next(iter(GAMES.values()))

    def change(self, **changes: object) -> None:
        """The change holds until the client closes, even if it cannot be saved."""
        self.preferences = self.preferences.model_copy(update=changes)
        self.appearance = Appearance.of(self.preferences)
        with suppress(Refusal), Preferences.edit() as stored:
            for name, value in changes.items():
                setattr(stored, name, value)
        self._on_change()


class AppWithSettings(App[None]):
    """What a screen may know of the application that shows it."""

    settings: UserSettings
