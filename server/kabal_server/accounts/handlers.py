"""The requests with which players look after their accounts."""

from collections.abc import Awaitable, Callable

from kabal_protocol import messages, requests
from kabal_server.core.routing import Answer, Caller, Router
from kabal_server.core.transaction import Snapshot, Transaction

from . import players, tokens
from .deletion import Deletion


def register(router: Router, deletion: Deletion, signed_out: Callable[[Transaction, Caller], Awaitable[None]]) -> None:
    """`signed_out` is called once the caller has revoked tokens that other sessions may be using."""

    @router.command(requests.GetCode, idempotency="none", needs_control=False)  # A code must not be stored.
    async def code(tx: Transaction, caller: Caller, request: requests.GetCode) -> Answer:
        return await tokens.make_code(tx, caller.player_id, request.purpose)

    @router.query(requests.GetDevices, private=True, limited=False)
    async def devices(at: Snapshot, caller: Caller, request: requests.GetDevices) -> messages.Devices:
        return await tokens.devices_of(at.db, caller.player_id, caller.device)

    @router.command(requests.Revoke, needs_control=False)
    async def revoke(tx: Transaction, caller: Caller, request: requests.Revoke) -> Answer:
        devices = await tokens.revoke(tx.db, caller.player_id, caller.device, request.device)
        await signed_out(tx, caller)
        return devices

    @router.command(requests.Rename, needs_control=False)
    async def rename(tx: Transaction, caller: Caller, request: requests.Rename) -> Answer:
        return messages.Renamed(player=await players.rename_self(tx.db, caller.player_id, request.name))

    # A deleted player keeps nothing, not even the answer.
    @router.command(requests.DeleteAccount, idempotency="none", ends_session=True, needs_control=False)
    async def delete(tx: Transaction, caller: Caller, request: requests.DeleteAccount) -> Answer:
        await deletion.delete(tx, caller.player_id, request.confirm)
        await signed_out(tx, caller)
        return messages.Ok()
