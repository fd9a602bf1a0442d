"""How a contest stands once the player's run has ended, and what they can do next."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Final

from rich.text import Text
from textual import work
from textual.widgets import Static
from textual.widgets.option_list import Option

from kabal_client import Client, Notice, Run
from kabal_engine import Refusal
from kabal_protocol import messages, requests
from kabal_protocol.parts import Standing, is_practice

from ...play.intent import is_expiry
from ...text.contests import (
    DROPPED,
    TIME_NOTE,
    describe_progress,
    describe_standings,
    how_to_appeal,
    labelled,
    needs_time_note,
    own_finish,
    standings_rows,
    unfair_deal_text,
    why_it_does_not_count,
    why_unrated,
)
from ...text.formatting import columns, listed, span
from ...text.language import t, tc
from ...text.listings import daily_standing
from ...text.rooms import describe_terms
from ...text.server_words import phrase_text, refusal_text
from ...text.stats import describe_placing
from ...text.tournaments import as_ruled, describe_offer, describe_situation, verdict
from ..dialogs import Dialogs, EndMenu, InfoDialog
from .match_menu import match_label, match_menu
from .replay import open_replay

MOST_ROWS: Final = 8
_FEWEST_ROWS: Final = 3
_CHOICES: Final = {
    "race": {
        "rematch": t("Rematch"),
        "again": t("Another race"),
        "replay": t("Replay and review"),
        "all": t("Full standings"),
    },
    "practice": {"again": t("New deal"), "replay": t("Replay and review")},
    "ghost": {"again": t("New deal"), "replay": t("Replay and review")},
    "daily": {"copy": t("Copy the line to share")},
    "challenge": {"copy": t("Copy the line to share"), "all": t("Full standings")},
}


class Standings(EndMenu):
    def __init__(self, client: Client, run: Run) -> None:
        assert run.finish
        choices = _CHOICES.get(run.kind, {}) | {"home": tc("the first screen", "Home")}
        if run.tournament or client.state.tournaments.following:
            choices["home"] = t("Back to the tournament")
        if run.tournament:
            del choices["rematch"], choices["again"]
            if (tournament := client.state.tournaments.get(run.tournament)) and tournament.settings.format == "arena":
                choices = {"home": choices["home"], "rest": t("Sit out")} | choices
        elif run.kind == "race" and (room := client.state.room) and room.kind != "bot" and len(room.players) == 2:
            choices = {"rematch": choices["rematch"], "match": match_label(client.state)} | choices
        if run.kind == "race" and len(run.players) <= _FEWEST_ROWS and not run.tournament:
            del choices["all"]
        if "rematch" in choices and (room := client.state.room) and room.kind == "private":
            choices = {"rematch": choices["rematch"], "room": t("Back to the room")} | choices
            choices |= {"again": t("Leave the room for another race"), "home": t("Leave the room")}
        super().__init__(own_finish(run.finish), choices, " ")
        self._client, self._run = client, run
        self._so_far: list[Standing] = []
        self._notes: list[str] = []
        self._placing: list[str] = []
        self._share = ""
        self._expired = False
        self._offered: str | None = None

    def on_mount(self) -> None:
        self.listen(self._client, self._hear)
        self._redraw()
        self._ask_what_it_achieved()
        if self._run.kind in ("daily", "challenge"):
            self._ask_how_it_stands()

    def choose(self, choice: str) -> None:
        if choice == "copy":
            self.app.copy_to_clipboard(self._share)
        elif choice == "match":
            self._try(partial(match_menu, Dialogs(self.app), self._client))
        elif choice == "rest":
            self._try(partial(self._client.tournaments.sit_out, self._run.tournament or "", not self._resting))
        elif choice == "all":
            self.app.push_screen(InfoDialog(t("Standings"), describe_standings(self._standings)))
        elif choice != "replay":
            super().choose(choice)
        elif self._run.result:
            replay = open_replay(Dialogs(self.app), self._client.api, self._run.id)
            self.run_worker(replay, group="replay", exclusive=True)

    def say(self, remark: str) -> None:
        self._notes = [remark]

    @work(exclusive=True, group="choice")
    async def _try(self, request: Callable[[], Awaitable[object]]) -> None:
        with self.saying_refusals():
            await request()
        self._redraw()

    @property
    def _resting(self) -> bool:
        return "come_back" in self._client.state.tournaments.actions_in(self._run.tournament or "")

    def _hear(self, notice: Notice) -> None:
        self._expired |= is_expiry(notice)
        if isinstance(notice, messages.Result) and notice.contest == self._run.contest:
            self.call_later(self._ask_what_it_achieved)
        if self._run.kind == "challenge" and isinstance(notice, messages.Finished):
            self.call_later(self._ask_how_it_stands)
        self.call_later(self._redraw)

    @property
    def _standings(self) -> list[Standing]:
        standings = self._run.result.standings if self._run.result else self._so_far
        return as_ruled(self._client.state.tournaments.get(self._run.tournament), self._run.contest, standings)

    @work(exclusive=True, group="placing")
    async def _ask_what_it_achieved(self) -> None:
        shown_already = ("contest", "daily") if self._run.result or self._run.kind != "race" else ()
        try:
            self._placing = describe_placing(await self._client.placing(self._run), leave_out=shown_already)
        except Refusal as refusal:
            self._placing = [refusal_text(refusal)]
        self._redraw()

    @work
    async def _ask_how_it_stands(self) -> None:
        client, run = self._client, self._run
        with suppress(Refusal):
            self._so_far = (await client.ask(requests.GetContest(contest=run.contest), messages.ContestState)).standings
            if run.code:
                self._share = f"{client.server}/#/challenge/{run.code}"
                self._notes = [t("Friends have 48 hours: kabal challenge --join {code}", code=run.code), self._share]
            else:
                dailies = await client.ask(requests.GetDailies(), messages.Dailies)
                status = next(it for it in dailies.games if it.game == run.game.id)
                self._share = phrase_text(status.share_phrase) if status.share_phrase else status.share or ""
                shown = self._share.encode("ascii", "ignore").decode() if self.appearance.ascii else self._share
                streak = t(
                    "Streak {streak}. The next daily is in {time}.", streak=status.streak, time=span(dailies.next_in_ms)
                )
                self._notes = [t("You {standing}.", standing=daily_standing(status)), streak, shown]
        self._redraw()

    def _redraw(self) -> None:
        run, client = self._run, self._client
        lines = self._table_lines() if self._standings and not is_practice(run.kind) else []
        if run.kind == "race" and not run.result:
            playing = [rival for rival in run.rivals(client.player.id) if rival.outcome is None]
            players = describe_progress(playing, 4) or t("others")
            lines.append(self.appearance.text(t("Still playing: {players}", players=players)))
        lines += [self.appearance.text(line, self.appearance.accent) for line in self._placing]
        lines += [self.appearance.text(note) for note in self._notes]
        # The standings are later news than the finish, and an operator may have struck the run in between.
        own = next(
            (it for it in (run.result.standings if run.result else self._so_far) if it.run == run.id), run.finish
        )
        overruled = (
            own and own.status == "held" and any(it.run == run.id and it.status == "struck" for it in self._standings)
        )
        if own and not overruled and (why := why_it_does_not_count(own)):
            lines.append(self.appearance.text(f"{why} {how_to_appeal(own)}", self.appearance.alarm))
        if run.kind == "race" and run.finish and run.finish.outcome == "abandoned" and not run.tournament:
            lines.append(self.appearance.text(DROPPED))
        lines.append(self._fairness())
        if run.kind == "race" and (unrated := why_unrated(client.state.room, rated=run.rated)):
            lines.append(self.appearance.text(unrated, self.appearance.faint))
        if tournament := client.state.tournaments.get(run.tournament):
            outcome, situation = verdict(tournament, run.contest), describe_situation(tournament)
            lines += [self.appearance.text(outcome, self.appearance.accent)] * (outcome not in situation)
            lines.append(self.appearance.text(situation))
        elif run.kind == "race" and run.result:
            lines += self._rematch_lines()
        if run.tournament and (room := client.state.room) and not self.choices.keys() & {"room", "rematch"}:
            self._offer_the_room(room)
        if "rest" in self.choices:
            self._offer("rest", t("Come back") if self._resting else t("Sit out"))
        if "match" in self.choices:
            lines += self._match_lines()
        if "rematch" in self.choices:
            # In a private room, Rematch also serves to get ready for whoever comes next.
            self._offer("rematch", possible=client.state.actions & {"rematch", "ready"})
        self.query_one(".body", Static).update(Text("\n").join(lines))

    def _offer(self, choice: str, label: str = "", *, possible: object = True) -> None:
        self._list.replace_option_prompt(choice, Text(f" {label or self.choices[choice]}"))
        (self._list.enable_option if possible else self._list.disable_option)(choice)

    def _offer_the_room(self, room: messages.Room) -> None:
        """A match gives its players their room back as it ends, which may be after this menu has opened."""
        key, label = ("room", t("Back to the room")) if room.kind == "private" else ("rematch", t("Rematch"))
        self.choices = {key: label, **self.choices, "home": t("Leave the room")}
        pointed_at = self._list.highlighted
        self._list.set_options(Option(Text(f" {label}"), id=key) for key, label in self.choices.items())
        self._list.highlighted = None if pointed_at is None else pointed_at + 1

    def _table_lines(self) -> list[Text]:
        standings = self._standings
        # Fewer in a low window, where the choices must stay in sight.
        most = max(_FEWEST_ROWS, min(MOST_ROWS, self.app.size.height - 13 - len(self.choices) - len(self._placing)))
        own_below = any(it.run == self._run.id for it in standings[most:])
        shown = [it for place, it in enumerate(standings) if place < most - own_below or it.run == self._run.id]
        cut = t("Showing {shown} of {total} results.", shown=len(shown), total=len(standings)) * (
            len(shown) < len(standings)
        )
        cut = cut or TIME_NOTE * needs_time_note(shown)
        return [self.appearance.text(columns(standings_rows(shown))), Text(cut, self.appearance.faint)]

    def _rematch_lines(self) -> list[Text]:
        state = self._client.state
        if state.removed_from:
            return [Text(refusal_text(Refusal.of("removed", code=state.removed_from)))]
        if not state.rivals:
            return [Text(t("The room has expired.") if self._expired else t("The others have left."))]
        names = listed([labelled(it) for it in state.ready_rivals], 4)
        room = state.room
        lines = [t("The next race: {terms}.", terms=describe_terms(room))] if room and room.revision else []
        lines += [t("Ready for a rematch: {names}", names=names)] if names else []
        return [*map(self.appearance.text, lines)]

    def _match_lines(self) -> list[Text]:
        state, offer = self._client.state, self._client.state.tournaments.offer
        self._offer("match", match_label(state), possible=offer or state.may_offer_match)
        self._offered = offer.code if offer else self._offered
        if offer:
            return [self.appearance.text(describe_offer(offer), self.appearance.accent)]
        old = state.tournaments.get(self._offered)
        return [Text(t("The match is off."))] if old and old.state == "finished" else []

    def _fairness(self) -> Text:
        if not (check := self._run.check):
            return Text(t("The deal is checked, and replays open, when the contest closes."), self.appearance.faint)
        if check.fault:
            return Text(unfair_deal_text(check), self.appearance.alarm)
        if self._run.commitment:
            return Text(t("The deal was fair: it matches the server's commitment."), self.appearance.accent)
        return Text(t("The deal was fair."), self.appearance.accent)
