"""The home screen, and the way from each of its entries to what it opens."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Final

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import OptionList, Static

from kabal_client import Client, Notice
from kabal_engine import GAMES, Refusal
from kabal_engine.rulebook import rules_of
from kabal_protocol import messages
from kabal_protocol.codes import bare_code
from kabal_protocol.lobby.messages import Duel, Lobby
from kabal_protocol.lobby.parts import DuelOffer
from kabal_protocol.parts import is_practice
from kabal_protocol.tournaments.messages import Tournament

from ...play.account import sign_out
from ...play.intent import (
    AcceptChallenge,
    ChallengePlayer,
    GhostRace,
    Intent,
    JoinRoom,
    JoinTournament,
    Practice,
    QuickMatch,
    Resume,
    TournamentIntent,
    WatchTournament,
    continues,
    enter,
    in_contest,
)
from ...play.offline_game import OfflineGame
from ...text.account import describe_signing_out
from ...text.contests import DROPPED, title
from ...text.formatting import inert
from ...text.language import t, tc, tn
from ...text.lobby import describe_challenge_to_us
from ...text.server_words import refusal_text, sentence_text
from ..base_screen import BaseScreen
from ..connector import Connector
from ..dialogs import Dialogs
from ..widgets.choices import Choices, next_after
from ..widgets.news import awaited_tournaments, present_lines, record_lines
from . import menus
from .boards import BoardsScreen
from .clubs import ClubsScreen
from .contest import ContestScreen
from .lobby import ByName, LobbyScreen, Wish
from .offline import OfflineScreen
from .profile import OwnProfileScreen
from .races import RacesScreen
from .tournament import TournamentScreen, open_tournament
from .tournament_form import TournamentForm
from .tournaments import TournamentsScreen

ENTRIES: Final = {
    "m": t("Quick match"),
    "h": t("Who is here"),
    "b": t("Race a bot"),
    "r": t("Rooms"),
    "t": t("Tournaments"),
    "k": t("Clubs"),
    "d": t("Today's dailies"),
    "c": t("Challenges"),
    "p": t("Practice"),
    "o": t("Play offline"),
    "l": t("Leaderboards"),
    "f": t("Profile"),
    "w": t("Watch"),
    "u": t("Rules"),
    "s": t("Settings"),
    "q": t("Quit"),
}

_MENUS: Final = {"b": menus.bot_race, "r": menus.room, "p": menus.practice}


class HomeScreen(BaseScreen[None]):
    BINDINGS = [
        ("left", "game(-1)"),
        ("right,g,tab", "game(1)"),
        ("exclamation_mark", "answer"),
    ]

    def __init__(self, connector: Connector, first_intent: Intent | TournamentIntent | None) -> None:
        super().__init__()
        self._settings, self._dialogs = self.app.settings, Dialogs(self.app)
        self._connector, self._first_intent = connector, first_intent
        self._awaited_shown: list[str] = []
        self._record: list[Text] = []
        self.busy = False
        """Whether an entry is open. One runs at a time, from this screen and back to it."""

    def compose(self) -> ComposeResult:
        with Vertical(id="menu"):
            yield Static(id="banner")
            with Horizontal(id="choices"):
                yield Choices({key: Text(f" {key}  {label}") for key, label in ENTRIES.items()})
                yield Static(id="news")
        yield Static(id="keys")

    def on_mount(self) -> None:
        self._run_alone(self._arrive)

    def on_screen_resume(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        appearance = self.appearance
        tabs = [Text(f" {title(it.id)} ", "reverse bold" if it is self._settings.game else "") for it in GAMES.values()]
        suits = " ".join(appearance.suit(suit) for suit in range(4))
        motto = t("competitive solitaire")
        name = Text.assemble(("k a b a l", appearance.accent), (f"   {suits}   {motto}", appearance.faint))
        self.query_one("#banner", Static).update(Text("\n\n").join([name, Text("  ").join(tabs)]))
        keys = {
            "left/right": tc("key", "game"),
            "up/down": tc("key", "choose"),
            "enter": tc("key", "go"),
            "q": tc("key", "quit"),
        }
        self.query_one("#keys", Static).update(self.appearance.key_line(keys))
        self._show_news()

    def action_game(self, step: int) -> None:
        self._settings.change(game=next_after(self._settings.game.id, GAMES, step))
        self.redraw()

    def action_answer(self) -> None:
        if (client := self._connector.client) and (offers := client.state.offers_to_show):
            self._run_alone(partial(self._follow_wish, client, offers[-1]))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._run_alone(partial(self._open, event.option_id or ""))

    def _run_alone(self, activity: Callable[[], Awaitable[None]]) -> None:
        if not self.busy:
            self.busy = True
            self._run(activity)

    @work
    async def _run(self, activity: Callable[[], Awaitable[None]]) -> None:
        try:
            async with self._dialogs.explaining_refusals():
                await activity()
        finally:
            self.busy = False
        self._return_to_race()

    def _return_to_race(self) -> None:
        """A race can begin just as the player leaves the queue or the room. It must not run unseen."""
        client = self._connector.client
        if client and client.state.in_control and not client.state.failure and (client.countdown or client.racing):
            self._run_alone(partial(self._play, client, Resume()))

    async def _arrive(self) -> None:
        if client := await self._connect():
            state = client.state
            state.reopen_last_run()
            await client.until(lambda: state.caught_up)
            if state.removed_from:
                self.notify(refusal_text(Refusal.of("removed", code=state.removed_from)), markup=False, timeout=15)
            if self._first_intent and (ended := state.ended_run):
                if ended.kind == "race" and ended.finish and ended.finish.outcome == "abandoned":
                    self.notify(DROPPED, markup=False)
                state.dismiss()
            if isinstance(self._first_intent, TournamentIntent):
                await self._go_to_tournament(client, self._first_intent)
            elif self._first_intent:
                if await self._may_end_practice(client, self._first_intent):
                    await self._play(client, self._first_intent)
            elif state.phase not in ("idle", "looking", "practising", "awaiting_round"):
                await self._play(client, Resume())

    async def _open(self, key: str) -> None:
        game = self._settings.game
        if key == "q":
            await self.app.action_quit()
        elif key == "o":
            await self._play_offline()
        elif key == "u":
            rules, advice = ([f"- {sentence_text(it)}" for it in points] for points in (rules_of(game), game.advice))
            await self._dialogs.info(title(game.id), "\n".join([*rules, "", t("Advice"), *advice]))
        elif key == "s":
            await menus.settings(self._dialogs)
        elif client := await self._connect():
            await self._open_online(key, client, game.id)

    async def _open_online(self, key: str, client: Client, game: str) -> None:
        intent: Intent | None = None
        match key:
            case "l":
                await self._dialogs.show(BoardsScreen(client, game))
            case "f":
                if await self._dialogs.show(OwnProfileScreen(client, client.player.id)):
                    await self._sign_out(client)
            case "w":
                await self._dialogs.show(RacesScreen(client))
            case "t":
                await self._open_tournaments(client)
            case "k":
                if tournament := await self._dialogs.show(ClubsScreen(client)):
                    await self._go_to_tournament(client, WatchTournament(tournament))
            case "h":
                self._follow_lobby(client, follow=True, named=True)
                wish = await self._dialogs.show(LobbyScreen(client, game))
                self._follow_lobby(client, follow=True)
                await self._follow_wish(client, wish)
            case "m":
                intent = QuickMatch(game)
            case "d":
                intent = await menus.daily(self._dialogs, client, game)
            case "c":
                intent = await menus.challenge(self._dialogs, client, game)
            case _:
                intent = await _MENUS[key](self._dialogs, game)
        await self._start(client, intent)

    async def _sign_out(self, client: Client) -> None:
        cost = describe_signing_out(client.player.name, await client.account.summary())
        if await self._dialogs.confirm(t("Sign out and quit?"), cost, yes=t("Sign out"), no=t("Stay")):
            await sign_out(client)
            self.app.exit()

    async def _follow_wish(self, client: Client, wish: Wish | None) -> None:
        if isinstance(wish, WatchTournament):
            await self._go_to_tournament(client, wish)
        elif isinstance(wish, DuelOffer):
            await self._start(client, await menus.answer_challenge(self._dialogs, client, wish))
        elif isinstance(wish, ByName):
            await self._start(client, await menus.challenge_by_name(self._dialogs, self._settings.game.id))
        else:
            await self._start(client, wish)

    async def _start(self, client: Client, intent: Intent | None) -> None:
        if intent and await menus.may_play_here(self._dialogs, client):
            if in_contest(client.state):
                await self._play(client, Resume())
            elif await self._may_end_practice(client, intent):
                await self._play(client, intent)

    async def _open_tournaments(self, client: Client) -> None:
        code = choice = await self._dialogs.show(TournamentsScreen(client))
        if code == "new":
            made = await TournamentForm(self._dialogs, client).create()
            code = made.code if made else None
        elif code in ("join", "watch"):
            heading = t("Join a tournament") if code == "join" else t("Watch a tournament")
            code = await self._dialogs.question(heading, t("Its code or link:"))
        if code:
            wish = JoinTournament if choice == "join" else WatchTournament
            await self._go_to_tournament(client, wish(bare_code(code)))

    async def _go_to_tournament(self, client: Client, intent: TournamentIntent) -> None:
        if isinstance(intent, JoinTournament) and await menus.may_play_here(self._dialogs, client):
            await enter(client, intent.code)
        await open_tournament(self._dialogs, client, intent.code)

    async def _may_end_practice(self, client: Client, intent: Intent) -> bool:
        run = client.state.live_run
        if (
            not run
            or not is_practice(run.kind)
            or not run.seq
            or continues(intent, run)
            or isinstance(intent, AcceptChallenge)
        ):
            return True
        cost = tn(
            "You have made {count} move at {game}. The game ends when the next is dealt.",
            "You have made {count} moves at {game}. The game ends when the next is dealt.",
            run.seq,
            game=title(run.game.id),
        )
        return await self._dialogs.confirm(
            t("Give up your practice game?"), cost, yes=t("Yes, go on"), no=t("No, keep it")
        )

    async def _connect(self) -> Client | None:
        known = self._connector.client
        if client := await self._connector.connect(self._play_offline):
            if client is not known:
                client.listen(self._hear)
                self._follow_lobby(client, follow=True)
            self.redraw()
        return client

    def _hear(self, notice: Notice) -> None:
        if isinstance(notice, messages.Whereabouts | Tournament) and self.is_current and self._news_is_stale(notice):
            self.call_later(self._show_news)
        elif isinstance(notice, Lobby | Duel | messages.Renamed):
            self.call_later(self._draw_news)
            self._tell_of_challenge(notice)
        elif isinstance(notice, messages.Countdown | messages.RunState):
            self.call_later(self._return_to_race)
            at_table = any(isinstance(screen, ContestScreen | TournamentScreen) for screen in self.app.screen_stack)
            if isinstance(notice, messages.Countdown) and self.busy and not at_table:
                self.notify(t("Your race is starting. Press Esc to go to it."), severity="warning", timeout=30)

    def _tell_of_challenge(self, notice: Notice) -> None:
        client = self._connector.client
        if isinstance(notice, Duel) and client and notice in client.state.offers_to_show:
            self.app.bell()
            if not isinstance(self.app.screen, HomeScreen | ContestScreen | LobbyScreen):  # Those show it themselves.
                where = t("You can answer on the home screen.")
                self.notify(inert(describe_challenge_to_us(notice) + " " + where), markup=False, timeout=15)

    @work(group="lobby")
    async def _follow_lobby(self, client: Client, *, follow: bool, named: bool = False) -> None:
        with suppress(Refusal):
            await client.lobby.follow(follow, named=named)

    def _news_is_stale(self, notice: Notice) -> bool:
        client = self._connector.client
        return not (
            isinstance(notice, Tournament) and client and awaited_tournaments(client.state) == self._awaited_shown
        )

    async def _play(self, client: Client, intent: Intent) -> None:
        self._follow_lobby(client, follow=False)
        while await self._dialogs.show(screen := ContestScreen(client, intent)) == "again":
            intent = screen.intent
            if screen.run and isinstance(intent, JoinRoom | Resume | ChallengePlayer | AcceptChallenge):
                intent = (
                    Practice(screen.run.game.id) if is_practice(screen.run.kind) else QuickMatch(screen.run.game.id)
                )
            elif isinstance(intent, GhostRace):
                intent = GhostRace(intent.game)
        self._follow_lobby(client, follow=True)
        if screen.tournament:
            await open_tournament(self._dialogs, client, screen.tournament)

    async def _play_offline(self) -> None:
        game = await asyncio.to_thread(OfflineGame.open, self._settings.game, None)
        await self._dialogs.show(OfflineScreen(game))

    @work(exclusive=True, group="news")
    async def _show_news(self) -> None:
        if client := self._connector.client:
            self._awaited_shown = awaited_tournaments(client.state)
            self._record = await record_lines(self.appearance, client, self._settings.game.id)
        self._draw_news()

    def _draw_news(self) -> None:
        news = self.query_one("#news", Static)
        if client := self._connector.client:
            lines, (width, height) = [*present_lines(self.appearance, client), *self._record], news.content_size
            if width and len(Text("\n").join(lines).wrap(self.app.console, width)) > height:
                lines = [line for line in lines if line]  # The gaps make way, so that the end is not cut off.
            news.update(Text("\n").join(lines))
        else:
            news.update(self.appearance.text(t("Not connected to\n{server}", server=self._connector.server)))
