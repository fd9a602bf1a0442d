"""A player's profile, with their history."""

from collections.abc import Awaitable
from typing import Final

from textual import work
from textual.widgets import DataTable

from kabal_client import Client
from kabal_engine import GAMES
from kabal_protocol.listings import PastRun
from kabal_protocol.messages import History
from kabal_protocol.moderation.parts import ReportTopic

from ...text.contests import TIME_NOTE, needs_time_note, why_it_does_not_count
from ...text.formatting import columns
from ...text.language import t, tc
from ...text.listings import describe_profile, history_rows
from ...text.moderation import describe_filed
from ...text.stats import has_played, progress_cells
from ...text.tournament_rows import tournaments_rows
from ..dialogs import Dialogs, InfoDialog
from .list_screen import ListScreen
from .stats import StatsScreen

_TOPICS: Final[dict[str, ReportTopic]] = {"c": "cheating", "n": "name", "o": "other"}


class ProfileScreen(ListScreen[bool]):
    BINDINGS = [
        ("n", "older"),
        ("p", "newer"),
        ("a", "appeal"),
        ("r", "report"),
        ("b", "block"),
        ("t", "tournaments"),
        ("s", "stats"),
    ]
    KEYS = {
        "enter": tc("key", "replay"),
        "s": tc("key", "statistics and calendar"),
        "n": tc("key", "older"),
        "p": tc("key", "newer"),
        "t": tc("key", "tournaments"),
    }

    def __init__(self, client: Client, player_id: str) -> None:
        super().__init__(client)
        self._player = player_id
        self.history: History | None = None
        self._remark = ""
        self._most_played = next(iter(GAMES))

    def keys(self) -> dict[str, str]:
        own = self._player == self.client.player.id
        return self.KEYS | ({"a": tc("key", "appeal")} if own else {"r": tc("key", "report"), "b": tc("key", "block")})

    async def fetch(self, **page: str | None) -> None:
        client, after, before = self.client, page.get("after"), page.get("before")
        own = self._player == client.player.id
        heading, _, detail = describe_profile(await client.api.profile(self._player)).partition("\n")
        self.history = await (
            client.account.history(after=after, before=before, untouched=False)
            if own
            else client.api.history(self._player, after=after, before=before)
        )
        rows = [row[:-1] for row in history_rows(self.history, narrow=self.size.width < 110)]  # Without the run's id.
        remark = TIME_NOTE * needs_time_note(self.history.runs) if self.history.runs else t("No runs yet.")
        if not own:
            tallies = (await client.api.versus(client.player.id, self._player)).games
            won, drawn, lost = (sum(getattr(it, name) for it in tallies) for name in ("wins", "draws", "losses"))
            remark = t(
                "Against them you have won {won}, drawn {drawn} and lost {lost}.", won=won, drawn=drawn, lost=lost
            )
        self._remark = remark
        self.fill(heading, rows, remark, "\n".join([detail, *await self._progress()]))

    async def _progress(self) -> list[str]:
        """A line for each game in which they have raced."""
        games = [it for it in (await self.client.stats(self._player)).games if it.game in GAMES and has_played(it)]
        if games:
            self._most_played = max(games, key=lambda it: it.contests.played).game
        rows = [progress_cells(it, in_ascii=self.appearance.ascii) for it in games if it.contests.played]
        return ["", columns(rows)] if rows else []

    def action_stats(self) -> None:
        self.app.push_screen(StatsScreen(self.client, self._player, self._most_played))

    def on_data_table_row_highlighted(self, event: DataTable.RowHighlighted) -> None:
        if self.history and event.cursor_row < len(self.history.runs):
            self.say(why_it_does_not_count(self.history.runs[event.cursor_row]) or self._remark)

    @work(exclusive=True, group="tournaments")
    async def action_tournaments(self) -> None:
        with self.saying_refusals():
            latest = (await self.client.api.tournaments(player=self._player, limit=100)).tournaments
            body = columns(tournaments_rows(latest)) if latest else t("None yet.")
            self.app.push_screen(InfoDialog(t("Tournaments"), body))

    def action_older(self) -> None:
        if self.history and self.history.after:
            self.load(after=self.history.after)

    def action_newer(self) -> None:
        self.load(before=self.history.before if self.history else None)

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        if run := self._chosen_run():
            if run.code and not run.closed:
                self.say(t("Still open: kabal challenge --join {code}", code=run.code))
            else:
                self.view_replay(run.run)

    def action_appeal(self) -> None:
        if self._player == self.client.player.id:
            self._tell_outcome(self._appeal())

    def action_report(self) -> None:
        if self.history and self._player != self.client.player.id:
            self._tell_outcome(self._report(self.history.player.name))

    def action_block(self) -> None:
        if self.history and self._player != self.client.player.id:
            self._tell_outcome(self._toggle_block(self.history.player.name))

    @work(group="moderation")
    async def _tell_outcome(self, outcome: Awaitable[str]) -> None:
        with self.saying_refusals():
            self.say(await outcome or self._remark)

    def _chosen_run(self) -> PastRun | None:
        return self.history.runs[self.rows.cursor_row] if self.history and self.history.runs else None

    async def _appeal(self) -> str:
        if not (run := self._chosen_run()) or run.status == "ok":
            return t("Choose a run that is held or struck.")
        text = await self._ask(t("Appeal"))
        return describe_filed(await self.client.moderation.appeal(run.run, text)) if text else ""

    async def _report(self, name: str) -> str:
        run = self._chosen_run()
        choices = {
            "c": t("Cheating in the chosen run") if run else t("Cheating"),
            "n": t("Their name"),
            "o": t("Something else"),
        }
        choice = await Dialogs(self.app).menu(t("Report {name}", name=name), choices)
        if not choice or not (text := await self._ask(t("Report {name}", name=name))):
            return ""
        about = run.run if run and choice == "c" else None
        return describe_filed(await self.client.moderation.report(self._player, _TOPICS[choice], text, run=about))

    async def _toggle_block(self, name: str) -> str:
        moderation = self.client.moderation
        if any(it.id == self._player for it in (await moderation.own()).blocked):
            await moderation.unblock(self._player)
            return t("{name} is no longer blocked.", name=name)
        await moderation.block(self._player)
        return t("{name} is blocked: you will not meet in a quick match. Press b to take it back.", name=name)

    async def _ask(self, heading: str) -> str | None:
        return await Dialogs(self.app).question(heading, t("What should be known?"))


class OwnProfileScreen(ProfileScreen):
    """As the home screen opens it, to which it answers whether to sign out."""

    BINDINGS = [("o", "choose(True)")]

    def keys(self) -> dict[str, str]:
        return super().keys() | {"o": tc("key", "sign out")}
