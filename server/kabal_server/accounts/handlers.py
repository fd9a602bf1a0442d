"""The requests with which players look after their accounts."""

from collections.abc import Awaitable, Callable

from kabal_protocol import account, messages, requests
from kabal_protocol.parts import Player
from kabal_server.core.routing import Answer, Caller, Router
from kabal_server.core.transaction import Hook, Snapshot, Transaction

from . import players, repo, summary_repo, tokens
from .deletion import Deletion


def register(
    router: Router,
    deletion: Deletion,
    renamed: Hook[[Player]],
    signed_out: Callable[[Transaction, Caller], Awaitable[None]],
    contest_kinds: Callable[[], list[str]],
) -> None:
    """`signed_out` is called once the caller has revoked tokens that other sessions may be using."""

    @router.query(account.GetAccount, private=True)
    async def summary(at: Snapshot, caller: Caller, request: account.GetAccount) -> account.AccountSummary:
        db, player_id = at.db, caller.player_id
        contests = await summary_repo.contests_of(db, player_id, contest_kinds())
        return account.AccountSummary(
            played=contests.played,
            playing=contests.live > 0,
            clubs=await summary_repo.clubs_of(db, player_id),
            tournaments=await summary_repo.tournaments_of(db, player_id),
            other_devices=len(await repo.tokens_of(db, player_id)) - 1,
            has_recovery_code=await repo.has_code(db, player_id, "recovery"),
            listed=await repo.is_listed(db, player_id),
        )

    @router.command(account.SignOut, idempotency="none", ends_session=True, needs_control=False)
    async def sign_out(tx: Transaction, caller: Caller, request: account.SignOut) -> Answer:
        await tokens.sign_out(tx.db, caller.player_id, caller.device)
        await signed_out(tx, caller)
        return messages.Ok()

    @renamed.subscribe
    async def tell_every_device(tx: Transaction, player: Player) -> None:
        tx.tell([player.id], messages.Renamed(player=player))

    @router.command(requests.GetCode, idempotency="none", needs_control=False)  # A code must not be stored.
    async def code(tx: Transaction, caller: Caller, request: requests.GetCode) -> Answer:
        return await tokens.make_code(tx, caller.player_id, request.purpose)

    @router.query(requests.GetDevices, private=True)
    async def devices(at: Snapshot, caller: Caller, request: requests.GetDevices) -> messages.Devices:
        return await tokens.devices_of(at.db, caller.player_id, caller.device)

    @router.command(requests.Revoke, needs_control=False)
    async def revoke(tx: Transaction, caller: Caller, request: requests.Revoke) -> Answer:
        devices = await tokens.revoke(tx.db, caller.player_id, caller.device, request.device)
        await signed_out(tx, caller)
        return devices

    @router.command(requests.Rename, needs_control=False)
    async def rename(tx: Transaction, caller: Caller, request: requests.Rename) -> Answer:
        player = await players.rename_self(tx.db, caller.player_id, request.name)
        await renamed.run(tx, player)
        return messages.Renamed(player=player)

    # A deleted player keeps nothing, not even the answer.
    @router.command(requests.DeleteAccount, idempotency="none", ends_session=True, needs_control=False)
    async def delete(tx: Transaction, caller: Caller, request: requests.DeleteAccount) -> Answer:
        await deletion.delete(tx, caller.player_id, request.confirm)
        await signed_out(tx, caller)
        return messages.Ok()
