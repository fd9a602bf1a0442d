"""Requests about one's own account, which keep the accounts file in step with the server."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from kabal_client import Client
from kabal_engine import Refusal

from ..storage.accounts import Accounts
from .sign_in import chosen_server, signed_in

T = TypeVar("T")


def with_account(
    server: str | None, name: str | None, work: Callable[[Client], Awaitable[T]], code: str | None = None
) -> T:
    """Sign in to an account that exists, by its stored token or by `code`, and do the work."""

    async def signed_in_work() -> T:
        async with signed_in(server, name, code=code, create=False) as client:
            return await work(client)

    if not code and not Accounts.load().find(chosen_server(server), name):
        raise Refusal.of("no_account")
    return asyncio.run(signed_in_work())


async def player_name(client: Client) -> str:
    return client.player.name


async def new_recovery_code(client: Client) -> tuple[str, str]:
    """The player's name, and the code."""
    return client.player.name, await client.account.recovery_code()


async def rename_account(client: Client, new_name: str) -> str:
    await client.account.rename(new_name)
    with Accounts.edit() as accounts:
        accounts.remember(client)
    return client.player.name


async def delete_account(client: Client, confirm: str) -> None:
    await client.account.delete(confirm)
    with Accounts.edit() as accounts:
        accounts.forget(client.server, client.token)
