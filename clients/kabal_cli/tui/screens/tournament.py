"""One tournament: how it stands, what comes next for the player, and the way to the table when they are called."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Final

from rich.text import Text
from textual import events, work
from textual.binding import Binding
from textual.widgets import DataTable, Static

from kabal_client import Client, Notice
from kabal_engine import Refusal
from kabal_protocol.tournaments.messages import Tournament
from kabal_protocol.tournaments.parts import Ruling, TournamentRun

from ...play.intent import Intent, Practice, Resume, try_briefly
from ...text import tournament_rows, tournaments
from ...text.contests import short_outcome
from ...text.formatting import Rows, clock, columns
from ...text.language import headings, t, tc
from ...text.tournament_rows import ruling_text
from ..dialogs import Dialogs, InfoDialog
from ..widgets.choices import next_after
from .contest import ContestScreen
from .list_screen import ListScreen
from .menus import may_play_here
from .organiser_menu import OrganiserMenu
from .profile import ProfileScreen

_VIEWS: Final = {
    "table": tc("tab", "Table"),
    "bracket": tc("tab", "Bracket"),
    "live": tc("tab", "Live"),
    "runs": tc("tab", "Runs"),
    "log": tc("tab", "Log"),
}
_EMPTY: Final = {
    "table": t("Nobody has entered."),
    "bracket": t("The bracket is drawn when the knockout starts."),
    "live": t("No race is under way."),
    "runs": t("No run has ended."),
    "log": t("No ruling has been made."),
}
_ON_ENTER: Final = {
    "table": t("Enter opens a player's profile."),
    "runs": t("Enter opens a replay."),
    "log": t("Enter opens a whole ruling."),
}


class TournamentScreen(ListScreen[None]):
    BINDINGS = [
        Binding("left,shift+tab", "view(-1)", priority=True),
        Binding("right,tab", "view(1)", priority=True),
    ]

    def __init__(self, client: Client, tournament: Tournament, typed_code: str) -> None:
        """`typed_code` is the one by which the player came, which may be one that lets them join."""
        super().__init__(client)
        self._dialogs, self._first, self.typed_code = Dialogs(self.app), tournament, typed_code
        self._view = "bracket" if tournament.bracket and tournament.state != "finished" else "table"
        self._runs: list[TournamentRun] = []
        self._rulings: list[Ruling] = []
        self._drawn: object = None
        self._busy = self._at_table = False

    @property
    def tournament(self) -> Tournament:
        return self.client.state.tournaments.get(self._first.code) or self._first

    def on_mount(self) -> None:
        self.listen(self.client, self._hear)
        self.set_interval(0.5, self._redraw)
        self._answer_call()

    async def fetch(self, **page: str | None) -> None:
        self._redraw()
        if self._view == "runs":
            self._runs = (await self.client.api.tournament_runs(self._first.code)).runs
        elif self._view == "log":
            self._rulings = (await self.client.api.tournament_log(self._first.code)).rulings[::-1]
        self._redraw()

    def action_view(self, step: int) -> None:
        self._view = next_after(self._view, self._views, step)
        self.rows.move_cursor(row=0)
        self.load()

    def on_key(self, event: events.Key) -> None:
        if self.is_current and (entry := self._keys().get((event.character or "").lower())):
            event.stop()
            self._do_alone(entry[1])

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        place, standings = event.cursor_row, tournament_rows.shown_standings(self.tournament)
        if self._view == "table" and place < len(standings):
            self.app.push_screen(ProfileScreen(self.client, standings[place].player))
        elif self._view == "runs" and place < len(self._runs):
            self.view_replay(self._runs[place].run)
        elif self._view == "log" and place < len(self._rulings):
            self.app.push_screen(InfoDialog(t("Ruling"), ruling_text(self._rulings[place])))

    # Drawing.

    @property
    def _views(self) -> list[str]:
        has_bracket = self.tournament.settings.format in ("knockout", "cup")
        return [view for view in _VIEWS if view != "bracket" or has_bracket]

    def _keys(self) -> dict[str, tuple[str, Callable[[], Awaitable[object]]]]:
        tournament, state = self.tournament, self.client.state
        actions, sit_out = state.tournaments.actions_in(tournament.code), self.client.tournaments.sit_out
        waiting, organise = "withdraw" in actions, OrganiserMenu(self._dialogs, self.client, self._first).open
        play_here = partial(may_play_here, self._dialogs, self.client)
        keys: list[tuple[object, str, str, Callable[[], Awaitable[object]]]] = [
            ("direct" in actions, "o", tc("key", "organise"), organise),
            ("join" in actions, "j", tc("key", "join"), self._join),
            (waiting and state.looking, "p", tc("key", "play here"), play_here),
            (waiting and not state.looking, "p", tc("key", "practise"), self._practise),
            ("sit_out" in actions, "s", tc("key", "sit out"), partial(sit_out, tournament.code)),
            ("come_back" in actions, "s", tc("key", "come back"), partial(sit_out, tournament.code, False)),
            (waiting, "w", tc("key", "withdraw"), self._withdraw),
            (len(tournament.standings) < tournament.entrants, "a", tc("key", "all"), self._show_whole_table),
            (
                True,
                "i",
                tc("key", "invite") if tournaments.join_code_of(tournament) else tc("key", "link"),
                self._invite,
            ),
        ]
        return {key: (label, activity) for is_open, key, label, activity in keys if is_open}

    def _redraw(self) -> None:
        if not self.is_current:
            return
        rows = self._rows()
        if self._drawn != (self._view, rows):
            self._drawn = (self._view, rows)
            self.fill("", rows, "")
        self.query_one("#heading", Static).update(self._heading())
        self.say(self._remark(empty=len(rows) < 2))
        self.show_keys()

    def keys(self) -> dict[str, str]:
        return {"tab": tc("key", "view")} | {key: label for key, (label, _) in self._keys().items()}

    def _heading(self) -> Text:
        tournament, look, now = self.tournament, self.appearance, self.client.connection.now()
        stage = " ".join(
            [t("{entrants} entered.", entrants=tournament.entrants), tournaments.describe_stage(tournament, now)]
        )
        notice = next((ruling_text(it) for it in reversed(tournament.rulings) if it.action == "notice"), "")
        lines = [
            Text.assemble(look.text(tournament.name, look.accent), (f"  {tournament.code}", look.faint)),
            look.text(tournaments.describe_terms(tournament.settings), look.faint),
            look.text(stage),
            look.text(tournaments.what_next(tournament, now), look.accent),
            look.text(tournaments.describe_pending(tournament), look.alarm),
            look.text(notice),
        ]
        tabs = Text("  ").join(
            Text(f" {_VIEWS[it]} ", "reverse bold" if it == self._view else "") for it in self._views
        )
        return Text("\n").join([*filter(None, lines), Text(), tabs])

    def _rows(self) -> Rows:
        match self._view:
            case "bracket":
                return tournament_rows.bracket_rows(self.tournament)
            case "live":
                return self._live_rows()
            case "runs":
                return [row[:-1] for row in tournament_rows.runs_rows(self._runs)]
            case "log":
                return tournament_rows.log_rows(self._rulings)
        return tournament_rows.table_rows(self.tournament)

    def _live_rows(self) -> Rows:
        live, rows = self.client.state.tournaments.live, [headings("Time", "Player", "", "Home", "Moves", "")]
        for race in live.races if live else []:
            for place, it in enumerate(race.players):
                time = "" if place else clock(max(0, race.elapsed_ms))
                rows.append([time, *self.appearance.progress_cells(it, 20), str(it.moves), short_outcome(it.outcome)])
        return rows

    def _remark(self, *, empty: bool) -> str:
        state, tournament = self.client.state, self.tournament
        if state.connection != "connected":
            return self.connection_trouble()
        if state.looking and "withdraw" in state.tournaments.actions_in(tournament.code):
            return t("Your cards will not come to this terminal unless you press p.")
        if empty:
            return _EMPTY[self._view]
        if self._view == "live" and (live := state.tournaments.live) and live.more:
            return t("And {more} more.", more=live.more)
        if self._view in ("table", "bracket") and tournament.rulings and tournament.rulings[-1].action != "notice":
            return ruling_text(tournament.rulings[-1])
        return _ON_ENTER.get(self._view, "")

    # What the player does, and what happens to them.

    def _hear(self, notice: Notice) -> None:
        self.call_later(self._answer_call)
        if isinstance(notice, Tournament) and notice.code == self._first.code and self.is_current:
            self.call_later(self.load)

    def _answer_call(self) -> None:
        """Whatever is open over this screen gives way, for the clock will not wait."""
        state = self.client.state
        if state.racing_in and not (self._at_table or state.failure):
            self._at_table = True
            self.workers.cancel_group(self, "activity")
            self.close_dialogs()
            self.run_worker(self._go_to_table(Resume()))

    async def _go_to_table(self, intent: Intent) -> None:
        self._at_table = True
        while await self._dialogs.show(ContestScreen(self.client, intent)) == "again":
            pass
        self._at_table = False
        self._answer_call()
        self.load()

    def _do_alone(self, activity: Callable[[], Awaitable[object]]) -> None:
        if not (self._busy or self._at_table):
            self._busy = True
            self._do(activity)

    @work(group="activity")
    async def _do(self, activity: Callable[[], Awaitable[object]]) -> None:
        try:
            async with self._dialogs.explaining_refusals():
                await activity()
        finally:
            self._busy = False

    async def _join(self) -> None:
        if not await may_play_here(self._dialogs, self.client):
            return
        try:
            await self.client.tournaments.join(self.typed_code)
        except Refusal as refusal:
            if refusal.key != "unknown_tournament.watch_only":
                raise
            shown = self.tournament.shown_join_code
            if code := shown or await self._dialogs.question(t("Join"), t("The join code, from its organiser:")):
                await self.client.tournaments.join(code)

    async def _practise(self) -> None:
        tournament, run = self.tournament, self.client.state.live_run
        await self._go_to_table(Practice(run.game.id if run else tournament.settings.game_of(tournament.round + 1)))

    async def _withdraw(self) -> None:
        cost = tournaments.COST_OF_WITHDRAWING
        if await self._dialogs.confirm(t("Withdraw?"), cost, yes=t("Yes, withdraw"), no=t("No, stay in")):
            await self.client.tournaments.leave(self._first.code)

    async def _show_whole_table(self) -> None:
        whole = await self.client.api.tournament(self._first.code)
        await self._dialogs.info(whole.name, columns(tournament_rows.table_rows(whole)))

    async def _invite(self) -> None:
        tournament, server = self.tournament, self.client.server
        link = (code := tournaments.join_code_of(tournament)) and tournaments.join_link(server, code)
        await self._dialogs.invitation(tournament.name, tournaments.describe_invitation(tournament, server), link)


async def open_tournament(dialogs: Dialogs, client: Client, code: str) -> None:
    """Follow it for as long as its screen is open. Raises Refusal."""
    await dialogs.show(TournamentScreen(client, await client.tournaments.follow(code), code))
    await try_briefly(client.tournaments.stop_following())
