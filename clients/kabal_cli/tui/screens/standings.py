"""How a contest stands once the player's run has ended, and what they can do next."""

from contextlib import ExitStack, suppress
from typing import Final

from rich.text import Text
from textual import work
from textual.widgets import OptionList, Static

from kabal_client import Client, Run
from kabal_engine import Refusal
from kabal_protocol import messages, requests
from kabal_protocol.parts import Standing

from ...text.contests import describe_progress, how_it_ended, labelled, standings_rows
from ...text.formatting import columns, span
from ...text.listings import daily_standing
from ..appearance import Appearance
from ..dialogs import EndMenu
from .replay import open_replay

MOST_ROWS: Final = 7
_SHARING: Final = {"h": "Home", "c": "Copy the line to share"}
_CHOICES: Final = {
    "race": {"r": "Rematch", "n": "Another race", "v": "Replay and review", "h": "Home"},
    "practice": {"n": "New deal", "v": "Replay and review", "h": "Home"},
    "daily": _SHARING,
    "challenge": _SHARING,
}


class Standings(EndMenu):
    def __init__(self, appearance: Appearance, client: Client, run: Run) -> None:
        assert run.finish
        super().__init__(appearance, f"You {how_it_ended(run.finish)}", _CHOICES.get(run.kind, {"h": "Home"}), " ")
        self._while_open = ExitStack()
        self._client, self._run = client, run
        self._so_far: list[Standing] = []
        self._notes: list[str] = []
        self._share = ""

    def on_mount(self) -> None:
        self._while_open.callback(self._client.listen(lambda _: self.call_later(self._redraw)))
        self._redraw()
        if self._run.kind in ("daily", "challenge"):
            self._ask_how_it_stands()

    def on_unmount(self) -> None:
        self._while_open.close()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_id in ("v", "c"):
            event.prevent_default()
            event.stop()
            if event.option_id == "c":
                self.app.copy_to_clipboard(self._share)
            elif self._run.result:
                self.run_worker(open_replay(self.app, self.appearance, self._client.api, self._run.id))

    @work
    async def _ask_how_it_stands(self) -> None:
        client, run = self._client, self._run
        with suppress(Refusal):
            self._so_far = (await client.ask(requests.GetContest(contest=run.contest), messages.ContestState)).standings
            if run.code:
                self._share = f"{client.server}/#/challenge/{run.code}"
                self._notes = [f"Friends have 48 hours: kabal challenge --join {run.code}", self._share]
            else:
                dailies = await client.ask(requests.GetDailies(), messages.Dailies)
                status = next(it for it in dailies.games if it.game == run.game.id)
                self._share = status.share or ""
                shown = self._share.encode("ascii", "ignore").decode() if self.appearance.ascii else self._share
                next_one = f"The next daily is in {span(dailies.next_in_ms)}."
                self._notes = [f"You {daily_standing(status)}.", f"Streak {status.streak}. {next_one}", shown]
        self._redraw()

    def _redraw(self) -> None:
        run, client = self._run, self._client
        standings = run.result.standings if run.result else self._so_far
        shown = [it for place, it in enumerate(standings) if place < MOST_ROWS - 1 or it.run == run.id]
        lines = (
            [self.appearance.text(columns(standings_rows(shown)) + "\n")] if shown and run.kind != "practice" else []
        )
        if run.kind == "race" and not run.result:
            playing = [rival for rival in run.rivals(client.player.id) if rival.outcome is None]
            lines.append(self.appearance.text(f"Still playing: {describe_progress(playing[:4])}"))
        lines += [self.appearance.text(note) for note in self._notes]
        if run.finish and run.finish.reason:
            lines.append(self.appearance.text(run.finish.reason, self.appearance.alarm))
        lines.append(self._fairness())
        if run.kind == "race" and run.result:
            lines += self._rematch_lines()
        if "r" in self.choices:
            # In a private room, Rematch also serves to get ready for whoever comes next.
            menu = self.query_one(OptionList)
            menu.enable_option("r") if client.state.actions & {"rematch", "ready"} else menu.disable_option("r")
        self.query_one(".body", Static).update(Text("\n").join(lines))

    def _rematch_lines(self) -> list[Text]:
        state = self._client.state
        if not state.rivals:
            return [Text("The others have left.")]
        names = ", ".join(map(labelled, state.ready_rivals[:4]))
        return [self.appearance.text(f"Ready for a rematch: {names}")] if names else []

    def _fairness(self) -> Text:
        if check := self._run.check:
            fair = (
                "The deal was fair: it matches the server's commitment."
                if self._run.commitment
                else "The deal was fair."
            )
            return Text(check.warning, self.appearance.alarm) if check.fault else Text(fair, self.appearance.accent)
        return Text("The deal is checked, and replays open, when the contest closes.", self.appearance.faint)
