"""The replay viewer."""

import asyncio
from bisect import bisect_right

from rich.text import Text
from textual import events, work
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Static

from kabal_client import Api
from kabal_engine import Position, Record, play_back

from ...analysis.download import fetch_replay
from ...analysis.review import Report
from ...text.contests import title
from ...text.formatting import clock
from ...text.language import t, tc, tn
from ...text.words import in_words, with_status
from ..base_screen import BaseScreen
from ..dialogs import Dialogs, InfoDialog
from ..widgets.table_view import TableView


class ReplayScreen(BaseScreen[None]):
    BINDINGS = [
        ("escape", "dismiss"),
        ("left", "step(-1)"),
        ("right", "step(1)"),
        ("up,pageup", "step(-10)"),
        ("down,pagedown", "step(10)"),
        ("home", "seek(0)"),
        ("end", "seek(1)"),
        *((str(tenth), f"seek({tenth / 10})") for tenth in range(10)),
        ("space", "toggle_play"),
        ("r", "review"),
        ("l", "last_chance"),
    ]

    def __init__(self, record: Record, subtitle: str, times: list[int] | None = None) -> None:
        super().__init__()
        self._record, self._subtitle, self._times = record, subtitle, times
        self._playback = play_back(Position.start(record.game, record.deal), record.moves)
        self.at = 0
        self._playing = False
        self.report: Report | None = None
        self._table_view = TableView()

    def compose(self) -> ComposeResult:
        with Horizontal():
            yield self._table_view
            yield Static(id="side")
        yield Static(id="status")
        yield Static(id="keys")

    def on_mount(self) -> None:
        self.set_interval(0.4, lambda: self.action_step(1) if self._playing else None)
        keys = {
            "left/right": tc("key", "step"),
            "0-9": tc("key", "seek"),
            "space": tc("key", "play"),
            "r": tc("key", "review"),
            "l": tc("key", "last chance"),
            "esc": tc("key", "back"),
        }
        self.query_one("#keys", Static).update(self.appearance.key_line(keys))
        self._review()

    def on_resize(self) -> None:
        self.call_after_refresh(self._redraw)

    def on_click(self, event: events.Click) -> None:
        timeline = self.query_one("#status").content_region
        if timeline.contains(event.screen_x, event.screen_y):
            self.action_seek((event.screen_x - timeline.x) / (timeline.width - 1))

    def action_step(self, moves: int) -> None:
        self.at = min(max(self.at + moves, 0), self._playback.played)
        self._playing &= self.at < self._playback.played
        self._redraw()

    def action_seek(self, fraction: float) -> None:
        """By time, where the moves are timed."""
        times, played = self._times, self._playback.played
        timed = times and times[-1] and fraction
        self.action_step(
            (bisect_right(times, fraction * times[-1]) if times and timed else round(fraction * played)) - self.at
        )

    def action_toggle_play(self) -> None:
        self._playing = not self._playing

    def action_review(self) -> None:
        if self.report:
            self.app.push_screen(InfoDialog(t("Review"), "\n".join(self.report.lines(with_table=False))))

    def action_last_chance(self) -> None:
        if self.report and (chance := self.report.review.last_chance):
            self.action_step(chance.after - self.at)

    @work
    async def _review(self) -> None:
        self.report = await asyncio.to_thread(
            Report.of, self._record, self._playback, self._times, 0.5, lambda *_: None
        )
        self._redraw()

    def _redraw(self) -> None:
        moves, times, at = self._record.moves, self._times, self.at
        chance = self.report.review.last_chance if self.report else None
        better = chance.winning[0] if chance and chance.after == at else None
        position = self._playback.positions[at]
        self._table_view.show(position, self.appearance, better or (moves[at] if at < len(moves) else None))
        ms = times[at - 1] if times and at else 0
        lines = [
            self._subtitle,
            "",
            t("Move {number} of {total}", number=at, total=len(moves)),
            *([t("Time {time}", time=clock(ms))] if times else []),
            t("Home {cards}", cards=position.table.home),
            t("Next {move}", move=moves[at]) if at < len(moves) else t("The end"),
            "",
            *self._review_lines(),
            *(["", t("{better} wins from here.", better=better)] if better else []),
        ]
        side = Text("\n").join(
            [Text(title(position.game.id), self.appearance.accent), *map(self.appearance.text, lines)]
        )
        self.query_one("#side", Static).update(side)
        timeline = self.query_one("#status", Static)
        done, left = self.appearance.bar(*((ms, times[-1]) if times else (at, len(moves))), timeline.content_size.width)
        timeline.update(Text.assemble((done, self.appearance.accent), (left, self.appearance.faint)))

    def _review_lines(self) -> list[str]:
        if not self.report:
            return [t("Reviewing…")]
        opening, chance = self.report.review.opening, self.report.review.last_chance
        solver = [
            tn("Solver: {count} move", "Solver: {count} moves", len(opening.moves))
            if opening.moves
            else t("Solver: {verdict}", verdict=in_words(opening.verdict))
        ]
        return solver + ([t("Last known win: after move {after}", after=chance.after)] if chance else [])


async def open_replay(dialogs: Dialogs, api: Api, run: str) -> None:
    """Show a run's signed replay, or say why it cannot be had."""
    async with dialogs.explaining_refusals():
        game, _ = await fetch_replay(api, run)
        player = with_status(game.replay.player.name, game.replay.status) if game.replay else ""
        await dialogs.show(ReplayScreen(game.record, player, game.times))
