"""The table for anything played on a server, from the wait for rivals to the standings."""

from collections.abc import Awaitable
from contextlib import suppress
from typing import Final

from rich.text import Text
from textual import events, work
from textual.widgets import Static

from kabal_client import Client, Notice, Run
from kabal_client.connection import CUT_OFF
from kabal_engine import Refusal
from kabal_protocol import messages
from kabal_protocol.lobby.messages import StandIns
from kabal_protocol.messages import Hint
from kabal_protocol.parts import Entrant, is_practice
from kabal_protocol.tournaments.messages import Tournament
from kabal_protocol.tournaments.parts import Ruling

from ...play.intent import Daily, Intent, JoinChallenge, begin, get_ready, in_contest, next_race, try_briefly, withdraw
from ...play.rivals import about_next_rival, race_with, suggestions_after_a_wait
from ...text.contests import describe_contest, leaders_first, past_daily
from ...text.formatting import clock, day
from ...text.language import t, tc
from ...text.listings import describe_dailies
from ...text.lobby import call_to_answer, rival_choices
from ...text.rooms import SETTINGS_CHANGED, roll_call
from ...text.server_words import phrase_text, refusal_text
from ...text.tournament_rows import ruling_text
from ...text.tournaments import describe_offer, match_score, occasion
from ...text.words import graded_deal, in_words
from ..dialogs import Confirmation, Dialogs, InfoDialog
from ..widgets.lobby import lobby_text
from .host_menu import run_the_room
from .match_menu import match_menu
from .menus import answer_challenge
from .standings import Standings
from .table import TableScreen

_COST_OF_LEAVING: Final = {
    "race": t("Leaving a race resigns it."),
    "daily": t("The clock runs on. You can come back to it until its hour is up."),
    "challenge": t("The clock runs on. You can come back to it until its time is up."),
}


class ContestScreen(TableScreen):
    def __init__(self, client: Client, intent: Intent) -> None:
        super().__init__()
        self.client, self.state, self.intent = client, client.state, intent
        self.run: Run | None = None
        """The run whose cards are on the screen."""
        self.tournament: str | None = None
        """The code of the tournament whose race was the last here."""
        self._called_to: str | None = None
        self._noticed_at = client.connection.now()
        self._leaving = False
        self._suggested: StandIns | None = None
        self._about_rival = ""
        self._room = client.state.room

    def on_mount(self) -> None:
        self.listen(self.client, self._hear)
        self._playing = self._play()
        self._answer_call()
        self._suggest_rivals()
        self._introduce_rival()

    def tick(self) -> None:
        super().tick()
        if not self.controls:
            lobby, now = self.query_one("#lobby", Static), self.client.connection.now()
            text = lobby_text(self.appearance, self.state, self.client.server, now, lobby.size, self._news_of_wait())
            lobby.update(text, layout=False)

    def _news_of_wait(self) -> list[str]:
        if countdown := self.state.countdown:
            tournament = self.state.tournaments.get(countdown.tournament)
            return [match_score(tournament, countdown.contest) if tournament else self._about_rival]
        if not (offered := self._offered()):
            return []
        ways = [f"{word[0]}: {does}" for word, does in offered.items()]
        return [t("Nobody has come yet. You keep your place until you choose."), *ways, t("Such a race is not rated.")]

    def _offered(self) -> dict[str, str]:
        return rival_choices(self._suggested) if self._suggested and self.state.queued else {}

    def on_key(self, event: events.Key) -> None:
        if event.character == "!" and self._may_answer:
            event.prevent_default()
            event.stop()
            self._try(self._answer_challenge())
        elif event.character == "p" and self.controls and (arena := self._arena):
            event.prevent_default()
            event.stop()
            self._try(self.client.tournaments.sit_out(arena, not self._resting))

    def standing_remark(self) -> str:
        if self._resting:
            return t("You rest after this duel. Press p to go on instead.")
        return call_to_answer(self.state.offers_to_show[-1]) if self._may_answer else ""

    @property
    def _resting(self) -> bool:
        return "come_back" in self.state.tournaments.actions_in(self._arena or "")

    @property
    def _may_answer(self) -> bool:
        return bool(self.state.offers_to_show) and not (self._leaving or (self.run and self.run.over))

    async def _answer_challenge(self) -> None:
        if self._may_answer:
            offer = self.state.offers_to_show[-1]
            if (intent := await answer_challenge(Dialogs(self.app), self.client, offer)) and self._may_answer:
                self._play_instead(intent)

    def _play_instead(self, intent: Intent) -> None:
        self._playing.cancel()
        self.intent, self.run, self._suggested, self._called_to = intent, None, None, None
        self.show_game(None)
        self._playing = self._play()

    @work(exclusive=True, group="suggested rivals")
    async def _suggest_rivals(self) -> None:
        with suppress(Refusal):
            self._suggested = await suggestions_after_a_wait(self.client)
            self.redraw()

    @work(exclusive=True, group="rival")
    async def _introduce_rival(self) -> None:
        self._about_rival = ""
        with suppress(Refusal):
            self._about_rival = await about_next_rival(self.client)

    def keys(self) -> dict[str, str]:
        actions = self.state.actions
        if self.controls and self._arena:
            return {"p": tc("key", "rest after")} | super().keys()
        if self.controls:
            return super().keys() | ({"/": tc("key", "hint")} if "hint" in actions else {})
        offered = {
            "r": tc("key", "ready") * ("ready" in actions) or tc("key", "not ready") * ("unready" in actions),
            "s": tc("key", "start") * ("start" in actions),
            "w": tc("key", "start without me") * self.state.may_sit_out,
            "h": tc("key", "host") * (self.state.hosting and self.state.free),
            "m": tc("key", "match") * self._has_match_menu,
            "p": tc("key", "players") * bool(self.state.room),
            "b": tc("key", "bot") * ("bot" in self._offered()),
            "g": tc("key", "ghost") * ("ghost" in self._offered()),
            "?": tc("key", "keys") * (not self.state.hosting),
            "esc": tc("key", "leave"),
        }
        return {key: label for key, label in offered.items() if label}

    def subtitle(self) -> str:
        run = self.run
        assert run
        if tournament := self.state.tournaments.get(run.tournament):
            return occasion(tournament, run.contest)
        if run.kind == "ghost":
            return t("Ghost race")
        if run.kind == "practice" and run.date:
            return past_daily(run.date)
        which = run.code or (day(run.date) if run.date else f"#{run.deal}" if run.deal else "")
        kind = t("Rated race") if run.rated else in_words(run.kind).capitalize()
        return f"{kind} {which}"

    def time_text(self) -> str:
        limited = self.run and not is_practice(self.run.kind)
        return super().time_text() + (f" / {clock(self.run.limit_ms)}" if self.run and limited else "")

    def side_lines(self, width: int, height: int) -> list[Text]:
        lines = super().side_lines(width, height)
        rivals: list[Entrant] = []
        if self.controls and (run := self.run):
            if run.grade:
                lines.insert(2, Text(graded_deal(run.grade).capitalize(), self.appearance.faint))
            if score := match_score(self.state.tournaments.get(run.tournament), run.contest):
                lines += self.appearance.text(score).wrap(self.app.console, width)
            rivals = leaders_first(run.rivals(self.client.player.id))
        room = max(1, (height - len(lines) - 4) // 2)
        lines += [Text(), *(line for rival in rivals[:room] for line in self.appearance.progress_lines(rival, width))]
        others = len(rivals) - room
        lines += [Text(t("and {others} more", others=others), self.appearance.faint)] * (others > 0)
        return [*lines, *[Text()] * (height - len(lines) - 1), self._connection()]

    def leave(self) -> None:
        if self._leaving or (self.run and self.run.over):
            return  # The key was pressed twice, or was meant for the cards and the result is about to open.
        if self.state.countdown and self.state.racing_in:
            self.remark = t("Your race is about to start. You can resign it once you have the cards.")
            return
        if not (warning := self._warning_about_leaving()):
            self._go()
            return

        def answered(answer: str | None) -> None:
            if answer == "yes" and self._warning_about_leaving() in (warning, None):
                self._go(resign=in_contest(self.state))
            elif answer == "yes":
                self.leave()  # A race began while the question was open.

        self.app.push_screen(Confirmation(*warning, yes=t("Yes, leave"), no=t("No, stay")), answered)

    def _warning_about_leaving(self) -> tuple[str, str] | None:
        run, room = self.state.contest_run, self.state.room
        if self._arena:
            return t("Leave the table?"), t("Leaving resigns this duel, and you sit out until you come back.")
        if self.state.racing_in:
            return t("Leave the table?"), t("Leaving resigns this race. You stay in the tournament.")
        if in_contest(self.state):
            return t("Leave the table?"), _COST_OF_LEAVING.get(run.kind if run else "race", "")
        if room and room.kind == "private":
            cost = (
                t("You give up your seat.") if self.state.rivals else t("The room closes, and its code stops working.")
            )
            return t("Leave room {code}?", code=room.code), cost
        return None

    def cost_of_resigning(self) -> str:
        if self.run and self.run.kind == "daily":
            return t("This is your only attempt at this daily.")
        if self.run and self.run.kind == "challenge":
            return t("This is your only attempt at this challenge.")
        return super().cost_of_resigning()

    def resign(self) -> None:
        if self.run:
            self._try(self.client.resign(self.run))

    def on_lobby_key(self, key: str) -> None:
        if key not in self.keys():
            return
        if key in ("s", "w"):
            self._try(self.client.start(play=key == "s"))
        elif key in ("b", "g"):
            if self._suggested and (intent := race_with(self._suggested, "bot" if key == "b" else "ghost")):
                self._play_instead(intent)
        elif key == "r":
            self._try(self.client.ready(not self.state.ready))
        elif key == "h" and (room := self.state.room):
            self._try(run_the_room(Dialogs(self.app), self.client, room))
        elif key == "m":
            self._try(match_menu(Dialogs(self.app), self.client))
        elif key == "p" and (room := self.state.room):
            self.app.push_screen(InfoDialog(t("Room {code}", code=room.code), "\n\n".join(roll_call(room))))

    @property
    def _arena(self) -> str | None:
        """The code of the arena in which we are racing. It would pair us again as soon as we resigned."""
        tournament = self.state.tournaments.get(self.state.racing_in)
        return tournament.code if tournament and tournament.settings.format == "arena" else None

    @property
    def _has_match_menu(self) -> bool:
        return bool(self.state.may_offer_match or (self.state.room and self.state.tournaments.offer))

    async def hint(self) -> Hint:
        assert self.run
        return await self.client.hint(self.run)

    @work
    async def _play(self) -> None:
        try:
            run = await (self._tournament_cards() if self._called_to else begin(self.client, self.intent))
            if self._called_to and not run:
                self._go()
                return
            while True:
                self.run = run or await next_race(self.client)
                self.tournament = self.run.tournament
                self.close_dialogs()
                self.show_game(self.run)
                await self.client.finish(self.run)
                self.close_dialogs()
                choice = await self._choice_after(self.run)
                if choice not in ("rematch", "room"):
                    self._go(choice)
                    return
                run = self.run = self.tournament = None
                self.show_game(None)
                if choice == "room":
                    self.state.dismiss()
        except Refusal as refusal:
            self.close_dialogs()
            await self._explain(refusal)
            self._go()

    async def _choice_after(self, run: Run) -> str | None:
        """A rematch has been offered by the time that it returns one."""
        while (choice := await Dialogs(self.app).show(Standings(self.client, run))) == "rematch":
            try:
                self.run = None
                self.show_game(None)
                await get_ready(self.client)
                break
            except Refusal as refusal:
                if refusal.code not in CUT_OFF:
                    raise
                await self._explain(refusal)
                self.run = run
                self.show_game(run)
        return choice

    def _answer_call(self) -> None:
        """A tournament's race takes the place of whatever is here: practice, a wait, or the last race's standings."""
        state = self.state
        race = state.countdown or state.live_run
        if race and race.tournament and race.contest != self._called_to and not self._leaving:
            self._called_to, self.tournament, self.run = race.contest, race.tournament, None
            self._playing.cancel()
            self.close_dialogs()
            self.show_game(None)
            self.app.bell()
            self._playing = self._play()

    async def _tournament_cards(self) -> Run | None:
        """None if the race is called off before it starts."""
        await self.client.until(lambda: not self.state.countdown)
        return self.state.contest_run

    async def _explain(self, refusal: Refusal) -> None:
        text, api = refusal_text(refusal), self.client.api
        if refusal.code == "already_played":
            with suppress(Refusal):
                if isinstance(self.intent, Daily):
                    text += f"\n\n{describe_dailies(await api.dailies(self.client.player.id), self.intent.game)}"
                elif isinstance(self.intent, JoinChallenge):
                    text += f"\n\n{describe_contest(await api.contest(self.intent.code))}"
        await Dialogs(self.app).info(t("Sorry"), text)

    @work
    async def _go(self, choice: str | None = None, *, resign: bool = False) -> None:
        if not self._leaving:
            self._leaving = True
            self._playing.cancel()
            if resign and (arena := self._arena):
                await try_briefly(self.client.tournaments.sit_out(arena))
            await withdraw(self.client, resign=resign, asking=self.run is None)
            self.close_dialogs()
            self.state.dismiss()
            self.dismiss(choice)

    @work
    async def _try(self, request: Awaitable[object]) -> None:
        with self.saying_refusals():
            await request

    def _hear(self, notice: Notice) -> None:
        match notice:
            case messages.Paused():
                self.remark = phrase_text(notice)
            case messages.Welcome() if self.controls:
                self.controls.complaint = ""
            case messages.Countdown():
                self.call_later(self._introduce_rival)
            case messages.Room():
                self._remark_on(notice)
            case Tournament() if notice.code == self.tournament and notice.rulings:
                self._show_notice(notice.rulings[-1])
            case Tournament() if not self.controls and (offer := self.state.tournaments.offer):
                self.remark = " ".join([describe_offer(offer), t("Press m.")])
            case messages.Limit():
                self.remark = t("Someone has won. The race ends at {time}.", time=clock(notice.limit_ms))
            case messages.Error() if self.controls and notice.id is None and notice.code != "out_of_order":
                self.controls.complaint = refusal_text(notice.refusal())
        # Later, and not from here: redrawing can make moves, and the client is still taking this notice in.
        self.call_later(self._answer_call)
        self.call_later(self.redraw)

    def _remark_on(self, room: messages.Room) -> None:
        before, self._room = self._room, room
        if self.state.removed_from:
            self.remark = refusal_text(Refusal.of("removed", code=room.code))
        elif before and room.revision != before.revision:
            self.remark = " ".join([SETTINGS_CHANGED, t("Press r to get ready.")])
        elif before and room.host != before.host and self.state.hosting:
            self.remark = t("You are the host now.")

    def _show_notice(self, ruling: Ruling) -> None:
        if ruling.action == "notice" and ruling.time > self._noticed_at:
            self._noticed_at, self.remark = ruling.time, ruling_text(ruling)

    def _connection(self) -> Text:
        if self.state.connection == "connected":
            return Text("● " * (not self.appearance.ascii) + t("Connected"), self.appearance.faint)
        trouble = {"paused": t("Server paused"), "ended": t("Disconnected")}.get(
            self.state.connection, t("Reconnecting...")
        )
        return Text(trouble, self.appearance.alarm)
