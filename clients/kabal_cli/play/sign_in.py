"""Chooses the server and the account, and signs in."""

import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from kabal_client import DEFAULT_SERVER, Api, Client, connect, server_url
from kabal_client.client import Listener
from kabal_engine import Refusal
from kabal_protocol.codes import bare_code
from kabal_protocol.parts import Control

from ..storage.accounts import Account, Accounts
from ..storage.commitments import DiskLocker
from ..storage.installation import installation_for
from ..storage.memories import DiskMemory
from ..text.language import t
from .stop_signals import before_being_stopped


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
    control: Control = "take",
    invitation: str | None = None,
    keep: bool = True,
) -> AsyncIterator[Client]:
    """Return as a remembered player, or become a new one. With `keep`, later commands play as them too."""
    url = chosen_server(server)
    # Editing first shows that the token can be saved, before a name is taken that only it could reclaim.
    with Accounts.edit() as accounts:
        account = None if code else accounts.find(url, name)
    if bot and account and not account.bot:
        raise Refusal.of("name_taken.by_a_person", name=account.name)
    dial = partial(
        connect,
        url,
        listener=listener,
        locker=DiskLocker(url),
        control=control,
        memory=DiskMemory(),
        installation=installation_for(url),
    )
    async with AsyncExitStack() as stack:
        client = None
        if account:
            try:
                client = await stack.enter_async_context(dial(token=account.token))
            except Refusal as refusal:
                if refusal.code != "bad_token":
                    raise
                if await _still_exists(url, account, if_unknown=not invitation):
                    raise Refusal.of("bad_token.signed_out", name=account.name) from None
                # Most likely a new server at an old address. The old token is kept, in case the old one returns.
                if not create:
                    raise
        if code:
            client = await stack.enter_async_context(dial(code=bare_code(code), key=accounts.key_for(url)))
        if client is None:
            name = name or (account.name if account else _ask_name())
            client = await stack.enter_async_context(dial(name=name, bot=bot, invitation=invitation))
        if keep:
            with Accounts.edit() as accounts:
                accounts.remember(client)
        with before_being_stopped(client.save):
            yield client


def known_name(server: str | None, name: str | None) -> str | None:
    """Whom a read-only command is about, found without connecting."""
    account = None if name else Accounts.load().find(chosen_server(server), None)
    return account.name if account else name


def required_name(server: str | None, name: str | None) -> str:
    if found := known_name(server, name):
        return found
    raise Refusal.of("name_needed.to_look_up")


async def _still_exists(url: str, account: Account, *, if_unknown: bool) -> bool:
    """An invitation-only server does not say."""
    try:
        await Api(url).profile(account.player or account.name)
    except Refusal as refusal:
        if refusal.code == "invitation_needed":
            return if_unknown
        if refusal.code != "unknown_player":
            raise
        return False
    return True


def _ask_name() -> str:
    if not sys.stdin.isatty():
        raise Refusal.of("name_needed.to_play")
    print(t("Choose a name:"), end=" ", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip()
