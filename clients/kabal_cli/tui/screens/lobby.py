"""Who is there, as a list of things to join."""

from typing import TypeAlias

from textual import work
from textual.widgets import DataTable

from kabal_client import Client
from kabal_protocol.lobby.messages import Lobby
from kabal_protocol.lobby.parts import DuelOffer

from ...play.intent import ChallengePlayer, Intent, JoinChallenge, JoinRoom, QuickMatch, WatchTournament
from ...text import lobby as words
from ...text.account import describe_listing
from ...text.contests import labelled, title
from ...text.language import t, tc
from .list_screen import ListScreen
from .races import WatchScreen


class ByName:
    """The wish to challenge someone who is not in the list."""


Wish: TypeAlias = Intent | WatchTournament | DuelOffer | ByName


class LobbyScreen(ListScreen[Wish]):
    BINDINGS = [("c", "by_name"), ("l", "be_listed")]
    KEYS = {
        "enter": tc("key", "go"),
        "c": tc("key", "challenge by name"),
        "l": tc("key", "stay listed or not"),
    }

    def __init__(self, client: Client, game: str) -> None:
        super().__init__(client)
        self._game = game
        self._listed: bool | None = None
        self._targets: list[Wish | str] = []
        """What each row leads to. A string is the code of a race to watch."""

    def on_mount(self) -> None:
        self.set_interval(1, lambda: self.load() if self.is_current else None)

    async def fetch(self, **page: str | None) -> None:
        lobby = self.client.state.lobby.view or await self.client.api.lobby()
        if self._listed is None:
            self._listed = (await self.client.account.summary()).listed
        entries, cursor = self._entries(lobby), self.rows.cursor_row
        chosen = self._targets[cursor] if cursor < len(self._targets) else None
        self._targets = [target for *_, target in entries]
        nothing = t("Nobody else is here just now. You can challenge a player by name.") * (not entries)
        rows = [["", ""], *([does, what] for does, what, _ in entries)]
        detail = f"{words.describe_counts(lobby)}\n{describe_listing(listed=self._listed)}"
        self.fill(t("Who is here"), rows, nothing, detail)
        self.rows.show_header = False
        if chosen in self._targets:  # The rows shift as people come and go, and the cursor must not.
            self.rows.move_cursor(row=self._targets.index(chosen))

    def _entries(self, lobby: Lobby) -> list[tuple[str, str, Wish | str]]:
        state, me, join = self.client.state, self.client.player.id, t("Join")
        entries: list[tuple[str, str, Wish | str]] = []
        entries += [(tc("verb", "Answer"), words.describe_challenge_to_us(it), it) for it in state.offers_to_show]
        entries += [
            (join, words.describe_queue(game, count), QuickMatch(game)) for game, count in lobby.waiting.items()
        ]
        entries += [(join, words.describe_listed_room(it), JoinRoom(it.code)) for it in lobby.rooms]
        entries += [
            (tc("verb", "Try"), words.describe_listed_challenge(it), JoinChallenge(it.code))
            for it in lobby.challenges
            if it.maker.id != me
        ]
        entries += [
            (tc("verb", "Challenge"), f"{labelled(it)}, {title(self._game)}", ChallengePlayer(self._game, it.id))
            for it in lobby.players
            if it.id != me
        ]
        if tournament := lobby.tournament:
            entries.append(
                (tc("verb", "Open"), words.describe_next_tournament(tournament), WatchTournament(tournament.code))
            )
        if race := lobby.race:
            entries.append((t("Watch"), words.describe_public_race(race), race.code))
        return entries

    @work(exclusive=True, group="listed")
    async def action_be_listed(self) -> None:
        with self.saying_refusals():
            await self.client.lobby.be_listed(not self._listed)
            self._listed = not self._listed
            self.load()

    def action_by_name(self) -> None:
        self.action_choose(ByName())

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        if event.cursor_row >= len(self._targets):
            return
        if isinstance(target := self._targets[event.cursor_row], str):
            self.app.push_screen(WatchScreen(self.client, target))
        else:
            self.action_choose(target)
