"""Who we are on each server."""

import sys
import unicodedata
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from pydantic import BaseModel, ConfigDict

from kabal_client import DEFAULT_SERVER, Client, connect, server_url
from kabal_client.client import Listener
from kabal_engine import Refusal

from ..storage.commitments import DiskLocker
from ..storage.user_files import Kept


class Account(BaseModel):
    model_config = ConfigDict(extra="allow")

    name: str
    token: str
    bot: bool = False


class Accounts(Kept):
    filename = "accounts.json"

    servers: dict[str, list[Account]] = {}  # noqa: RUF012 - Pydantic copies defaults
    """For each server, the one used last comes first."""

    def find(self, server: str, name: str | None) -> Account | None:
        accounts = self.servers.get(server, [])
        return next((it for it in accounts if (_same(it.name, name) if name else not it.bot)), None)

    def forget(self, server: str, token: str) -> None:
        self.servers[server] = [account for account in self.servers.get(server, []) if account.token != token]

    def remember(self, client: Client) -> None:
        self.forget(client.server, client.token)
        self.servers[client.server].insert(
            0, Account(name=client.player.name, token=client.token, bot=client.player.bot)
        )


def chosen_server(typed: str | None) -> str:
    return server_url(typed or DEFAULT_SERVER)


@asynccontextmanager
async def signed_in(
    server: str | None,
    name: str | None,
    *,
    listener: Listener | None = None,
    bot: bool = False,
    code: str | None = None,
    create: bool = True,
) -> AsyncIterator[Client]:
    """Return as a remembered player, or become a new one."""
    url = chosen_server(server)
    # Editing first shows that the token can be saved, before a name is taken that only it could reclaim.
    with Accounts.edit() as accounts:
        account = None if code else accounts.find(url, name)
    if bot and account and not account.bot:
        raise Refusal("name_taken", f"{account.name} is a person's account. Give the bot a name of its own.")
    dial = partial(connect, url, listener=listener, locker=DiskLocker(url))
    async with AsyncExitStack() as stack:
        client = None
        if account:
            try:
                client = await stack.enter_async_context(dial(token=account.token))
            except Refusal as refusal:
                # Most likely a new server at an old address. The old token is kept, in case the old one returns.
                if refusal.code != "bad_token" or not create:
                    raise
        if code:
            client = await stack.enter_async_context(dial(code=code))
        if client is None:
            name = name or (account.name if account else _ask_name())
            client = await stack.enter_async_context(dial(name=name, bot=bot))
        with Accounts.edit() as accounts:
            accounts.remember(client)
        yield client


def known_name(server: str | None, name: str | None) -> str | None:
    """Whom a read-only command is about, found without connecting: that would take over a game in progress."""
    account = None if name else Accounts.load().find(chosen_server(server), None)
    return account.name if account else name


def required_name(server: str | None, name: str | None) -> str:
    if found := known_name(server, name):
        return found
    raise Refusal("name_needed", "You have not played on this server yet. Say whom you mean with --name.")


def _ask_name() -> str:
    if not sys.stdin.isatty():
        raise Refusal("name_needed", "You are new to this server. Choose a name with --name.")
    print("Choose a name: ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip()


def _same(one: str, other: str) -> bool:
    return len({unicodedata.normalize("NFKC", name).strip().casefold() for name in (one, other)}) == 1
