"""Requests about one's own account, which keep the accounts file in step with the server."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Final, TypeVar

from kabal_client import Client
from kabal_engine import Refusal
from kabal_protocol.codes import bare_code
from kabal_protocol.listings import Device
from kabal_protocol.parts import Control

from ..storage.accounts import Accounts
from ..storage.commitments import Commitments
from ..storage.memories import Memories
from ..storage.user_files import filed_under
from ..text.account import describe_signing_out, ties_of
from ..text.language import t
from ..text.listings import NO_RECOVERY_CODE
from ..text.output import note, warn
from .sign_in import chosen_server, known_name, signed_in

T = TypeVar("T")
_RECOVERY_CODE_LENGTH: Final = 24


def with_account(
    server: str | None,
    name: str | None,
    work: Callable[[Client], Awaitable[T]],
    code: str | None = None,
    *,
    control: Control = "none",
    create: bool = False,
    invitation: str | None = None,
) -> T:
    """Sign in, by a stored token or by `code`, and do the work. With `create`, a newcomer is given an account."""

    async def signed_in_work() -> T:
        async with signed_in(server, name, code=code, create=create, control=control, invitation=invitation) as client:
            return await work(client)

    if not (code or create) and not Accounts.load().find(chosen_server(server), name):
        raise Refusal.of("no_account")
    return asyncio.run(signed_in_work())


def accept_invitation(server: str | None, name: str | None, invitation: str | None) -> str:
    """Gives the player's name. An account that this device has already spends no invitation."""

    async def arrive(client: Client) -> str:
        return client.player.name

    return with_account(server, name, arrive, create=True, invitation=invitation)


def is_recovery_code(code: str) -> bool:
    return sum(map(str.isalnum, bare_code(code))) >= _RECOVERY_CODE_LENGTH


def use_code(server: str | None, code: str, *, yes: bool) -> tuple[str, str | None]:
    """Become the code's player. Gives their name, and a new recovery code if this was one."""

    async def arrive(client: Client) -> tuple[str, str | None]:
        return client.player.name, await client.account.recovery_code() if is_recovery_code(code) else None

    if is_recovery_code(code):
        warn(t("This signs all your other devices out, and ends this recovery code. You will get a new one."), yes=yes)
    if before := known_name(server, None):
        _say_what_is_set_aside(server, before, yes=yes)
    name, made = with_account(server, None, arrive, code)
    if before not in (None, name):
        note(t("Until now this device played as {before}. It still can, with --name.", before=before))
    return name, made


def _say_what_is_set_aside(server: str | None, name: str, *, yes: bool) -> None:
    ties: list[str] = []
    with suppress(Refusal):  # A code is the way back for a device that has been signed out.
        ties = ties_of(with_account(server, name, lambda client: client.account.summary(), control="account"))
    if ties:
        kept = t("Unless the code is {name}'s, commands will need --name to act as {name}.", name=name)
        warn("\n".join([kept, *ties]), yes=yes)


async def new_recovery_code(client: Client, *, yes: bool) -> tuple[str, str]:
    """The player's name, and the code."""
    if await client.account.has_recovery_code():
        await asyncio.to_thread(warn, t("The recovery code that you wrote down will stop working."), yes=yes)
    return client.player.name, await client.account.recovery_code()


async def list_devices(client: Client) -> list[Device]:
    if await client.account.has_recovery_code() is False:
        note(NO_RECOVERY_CODE)
    return await client.account.devices()


async def revoke_devices(client: Client, device: str | None, *, yes: bool) -> list[Device]:
    consequence = (
        t("This signs out device {device}.", device=device) if device else t("This signs out all your other devices.")
    )
    if await client.account.has_recovery_code():
        consequence += " " + t("The recovery code that you wrote down will stop working too.")
    await asyncio.to_thread(warn, consequence, yes=yes)
    await client.account.revoke(device)
    return await list_devices(client)


async def rename_account(client: Client, new_name: str) -> str:
    await client.account.rename(new_name)
    with Accounts.edit() as accounts:
        accounts.remember(client)
    return client.player.name


async def delete_account(client: Client, confirm: str) -> None:
    await client.account.delete(confirm)
    await _close_and_forget(client)


async def sign_out(client: Client) -> None:
    await client.account.sign_out()
    await _close_and_forget(client)


def sign_out_after_warning(server: str | None, name: str | None, *, yes: bool) -> str:
    """Gives the player's name."""

    async def work(client: Client) -> str:
        await asyncio.to_thread(warn, describe_signing_out(client.player.name, await client.account.summary()), yes=yes)
        await sign_out(client)
        return client.player.name

    try:
        return with_account(server, name, work, control="account")
    except Refusal as refusal:
        if refusal.code != "bad_token" or not (account := Accounts.load().find(chosen_server(server), name)):
            raise
    _forget(chosen_server(server), account.token, account.player)
    return account.name


async def _close_and_forget(client: Client) -> None:
    await client.close()
    _forget(client.server, client.token, client.player.id)


def _forget(server: str, token: str, player_id: str | None) -> None:
    with Accounts.edit() as accounts:
        accounts.forget(server, token)
    with Memories.edit() as memories:
        memories.players.pop(player_id or "", None)
    if not accounts.servers[filed_under(server)]:  # The evidence is not filed by player.
        with Commitments.edit() as commitments:
            commitments.servers.pop(filed_under(server), None)
