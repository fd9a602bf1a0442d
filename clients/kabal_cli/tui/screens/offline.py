"""The table for an offline game."""

import asyncio

from rich.text import Text
from textual import work

from kabal_engine import Refusal
from kabal_protocol.messages import Hint

from ...play.offline_game import OfflineGame
from ...text.contests import own_win
from ...text.formatting import clock
from ...text.language import t, tc, tn
from ...text.server_words import refusal_text
from ..dialogs import Dialogs, EndMenu
from .replay import ReplayScreen
from .table import TableScreen


class OfflineScreen(TableScreen):
    def __init__(self, game: OfflineGame) -> None:
        super().__init__()
        self.game = game
        self._saved_seq, self._ended = -1, False

    def on_mount(self) -> None:
        self.show_game(self.game)

    def on_unmount(self) -> None:
        if not self._ended:
            self._save()

    def tick(self) -> None:
        super().tick()
        if self.game.over and not self._ended:
            self._end(own_win(clock(self.game.elapsed_ms), self.game.seq))
        elif self._saved_seq != self.game.seq and not self._ended:
            self._save()

    def keys(self) -> dict[str, str]:
        return super().keys() | {"/": tc("key", "hint")}

    def subtitle(self) -> str:
        return t("Deal {deal}", deal=self.game.deal)

    def side_lines(self, width: int, height: int) -> list[Text]:
        return [*super().side_lines(width, height), Text(), Text(t("Offline"), self.appearance.faint)]

    def leave(self) -> None:
        if not self.game.over:
            self.dismiss()

    def resign(self) -> None:
        home = self.game.position.table.home
        self._end(tn("You gave up with {count} card home", "You gave up with {count} cards home", home))

    async def hint(self) -> Hint:
        return await asyncio.to_thread(self.game.hint)

    def _save(self, *, given_up: bool = False) -> None:
        self._saved_seq = self.game.seq
        try:
            self.game.give_up() if given_up else self.game.save()
        except Refusal as refusal:
            self.remark = refusal_text(refusal)

    def _end(self, heading: str) -> None:
        self._ended = True
        self._save(given_up=True)
        self._offer_more(heading)

    @work
    async def _offer_more(self, heading: str) -> None:
        menu = {"again": t("New deal"), "replay": t("Replay and review"), "leave": t("Leave")}
        while (choice := await Dialogs(self.app).show(EndMenu(heading, menu))) == "replay":
            await Dialogs(self.app).show(ReplayScreen(self.game.record, self.subtitle()))
        if choice == "again":
            self.game = await asyncio.to_thread(OfflineGame.new, self.game.game)
            self._saved_seq, self._ended = -1, False
            self.show_game(self.game)
        else:
            self.dismiss()
