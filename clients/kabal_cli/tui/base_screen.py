"""What every screen and dialog has in common."""

from typing import TypeVar

from textual.messages import Prune
from textual.screen import Screen

T = TypeVar("T")


class BaseScreen(Screen[T]):
    async def on_prune(self, event: Prune) -> None:
        """Textual cancels a screen's workers only after removing its widgets, so one could draw on what has gone."""
        self.workers.cancel_node(self)
