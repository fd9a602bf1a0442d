"""Gets the full-screen client online: it asks for a name, and offers other ways when no server answers."""

from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from urllib.parse import urlsplit

from kabal_client import DEFAULT_SERVER, Api, Client, server_url
from kabal_client.address import is_loopback
from kabal_client.client import Listener
from kabal_engine import Refusal

from ..play.intent import withdraw
from ..play.sign_in import known_name, signed_in
from ..text.language import t, tc
from ..text.server_words import refusal_text
from .dialogs import Dialogs


class Connector:
    def __init__(self, server: str, name: str | None, dialogs: Dialogs, listener: Listener) -> None:
        self.server = server
        self.client: Client | None = None
        self._name, self._dialogs, self._listener = name, dialogs, listener
        self._held_open = AsyncExitStack()

    async def connect(self, play_offline: Callable[[], Awaitable[None]]) -> Client | None:
        """The connection, made now if need be. None if the player would rather do without."""
        if self.client and self.client.state.connection == "ended":
            self.client = None
        question = t("What shall we call you?")
        name = known_name(self.server, self._name)
        invitation = None
        while self.client is None:
            try:
                if name is None:
                    await Api(self.server).key()  # Nobody should choose a name for a server that is not there.
                    if not (name := await self._dialogs.question(t("Welcome to kabal"), question)):
                        return None
                self.client = await self._held_open.enter_async_context(
                    signed_in(self.server, name, listener=self._listener, control="if_free", invitation=invitation)
                )
            except Refusal as refusal:
                if refusal.code in ("name_taken", "bad_name"):
                    name, question = None, refusal_text(refusal)
                elif refusal.code == "invitation_needed":
                    asked = (
                        refusal_text(refusal) if invitation else t("This server takes new players by invitation only.")
                    )
                    asked += " " + tc("invitation", "Its code:")
                    if not (invitation := await self._dialogs.question(t("Your invitation"), asked)):
                        return None
                elif refusal.code not in ("unreachable", "bad_server"):
                    raise
                elif not await self._offer_other_ways(refusal, play_offline):
                    return None
        self._name, self.client.connection.patient = self.client.player.name, False
        return self.client

    async def close(self) -> None:
        if self.client:
            await withdraw(self.client)
        await self._held_open.aclose()

    async def _offer_other_ways(self, refusal: Refusal, play_offline: Callable[[], Awaitable[None]]) -> bool:
        """Whether to try again."""
        choices = {
            "o": t("Play offline"),
            "s": t("Start a server on this machine"),
            "a": t("Use another address"),
            "t": t("Try again"),
        }
        choice = await self._dialogs.menu(t("No server answers"), choices, refusal_text(refusal))
        if choice == "o":
            await play_offline()
        elif choice == "s":
            await self._serve_here()
        elif choice == "a":
            self.server = server_url(
                await self._dialogs.question(t("Server"), t("Its address:"), self.server) or self.server
            )
        return choice in ("s", "a", "t")

    async def _serve_here(self) -> None:
        """For as long as the client is open, on the same data as a plain `kabal serve`."""
        from ..host.server import read_settings, serving

        port = urlsplit(self.server if is_loopback(self.server) else DEFAULT_SERVER).port
        server = await self._held_open.enter_async_context(serving(read_settings(host="127.0.0.1", port=port)))
        self.server = server.url
