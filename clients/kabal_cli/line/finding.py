"""Finding a game in line mode: what a player is told while they wait, and the words that get them another game."""

from contextlib import suppress

from kabal_client import Client
from kabal_engine import Refusal
from kabal_protocol.lobby.messages import StandIns

from ..play.intent import AcceptChallenge, Intent
from ..play.rivals import about_next_rival, race_with, suggestions_after_a_wait, suggestions_now
from ..text.formatting import columns
from ..text.language import t
from ..text.lobby import describe_declining, rival_choices
from .narrator import Narrator


class ChangeOfPlan(Exception):
    """The player has chosen to play something else than what they were waiting for, or practising."""

    def __init__(self, intent: Intent) -> None:
        super().__init__()
        self.intent = intent


class Finding:
    def __init__(self, client: Client, narrator: Narrator) -> None:
        self._client, self._say = client, narrator.say
        self._offered: StandIns | None = None

    async def introduce_rival(self) -> None:
        with suppress(Refusal):
            if about := await about_next_rival(self._client):
                self._say(about)

    async def offer_after_a_wait(self) -> None:
        with suppress(Refusal):
            self._offer(await suggestions_after_a_wait(self._client))

    async def obey(self, word: str) -> bool:
        """False if it is not one of these words. Raises ChangeOfPlan or Refusal."""
        client, offers = self._client, self._client.state.offers_to_show
        if word == "accept" and offers:
            raise ChangeOfPlan(AcceptChallenge(offers[-1].challenger.id))
        if word == "decline" and offers:
            self._say(describe_declining(await client.lobby.decline(offers[-1].offer)))
            return True
        if word in ("help", "?") and client.state.queued:
            return self._offer(await suggestions_now(client))
        if word in ("bot", "ghost") and client.state.queued:
            found = self._offered or await suggestions_now(client)
            if intent := found and race_with(found, word):
                raise ChangeOfPlan(intent)
            raise Refusal.of("no_bot.none" if word == "bot" else "no_rival.ghost")
        return False

    def _offer(self, suggested: StandIns | None) -> bool:
        self._offered = suggested
        if suggested:
            self._say(t("Nobody has come yet. You can keep waiting, or type one of these for an unrated race:"))
            self._say(columns(list(rival_choices(suggested).items())))
        return bool(suggested)
