"""The tokens that sign the user in, on each server."""

import hashlib
import secrets
import unicodedata

from pydantic import BaseModel, ConfigDict, Field

from kabal_client import Client

from .user_files import UserFile, filed_under


class Account(BaseModel):
    model_config = ConfigDict(extra="allow")

    name: str
    token: str
    bot: bool = False
    player: str | None = None
    """The player's id."""


class Accounts(UserFile):
    filename = "accounts.json"

    servers: dict[str, list[Account]] = {}  # noqa: RUF012 - Pydantic copies defaults
    """For each server, the one used last comes first."""
    secret: str = Field(default_factory=lambda: secrets.token_hex(16))

    def key_for(self, server: str) -> str:
        """With it, a code whose answer was lost works again on this device. No server learns another's."""
        return hashlib.sha256(f"{self.secret} {filed_under(server)}".encode()).hexdigest()

    def find(self, server: str, name: str | None) -> Account | None:
        accounts = self.servers.get(filed_under(server), [])
        return next((it for it in accounts if (_same(it.name, name) if name else not it.bot)), None)

    def forget(self, server: str, token: str) -> None:
        server = filed_under(server)
        self.servers[server] = [account for account in self.servers.get(server, []) if account.token != token]

    def remember(self, client: Client) -> None:
        self.forget(client.server, client.token)
        self.servers[filed_under(client.server)].insert(
            0, Account(name=client.player.name, token=client.token, bot=client.player.bot, player=client.player.id)
        )


def _same(one: str, other: str) -> bool:
    return len({unicodedata.normalize("NFKC", name).strip().casefold() for name in (one, other)}) == 1
