"""Calls the handlers that features have put in the router: a command in a transaction, a query on a snapshot."""

from contextlib import nullcontext
from functools import partial

from kabal_protocol.messages import Error, Message
from kabal_protocol.requests import Request
from kabal_server.accounts.tokens import check_signed_in
from kabal_server.core.events import Tell
from kabal_server.core.idempotency import answer_once
from kabal_server.core.routing import Allowance, Answer, Caller, Command, Query
from kabal_server.core.transaction import Snapshot, Transaction, Transactions
from kabal_server.live.presence import check_control

from .access import Access
from .limits.addresses import AddressLimits


class Calls:
    def __init__(self, transactions: Transactions, limits: AddressLimits, access: Access) -> None:
        self._transactions, self._limits, self.access = transactions, limits, access

    async def query(self, query: Query, request: Request, caller: Caller, address: str) -> Message:
        async with (
            self._limits.guess(address) if query.guesses_code else nullcontext(),
            self._limits.query(address) if query.limited else nullcontext(),
        ):
            found = await self._transactions.read_now(self._read, query, request, caller)
        if query.then:
            return await query.then(found, Allowance(address, partial(self._limits.spend, address)))
        return found

    async def command(self, command: Command, request: Request, caller: Caller, address: str) -> Answer:
        async with self._limits.guess(address) if command.guesses_code else nullcontext():
            answer = await self._transactions.write(_act, command, request, caller)
        if isinstance(answer, Error):
            raise answer.refusal()
        return answer

    async def _read(self, at: Snapshot, query: Query, request: Request, caller: Caller) -> Message:
        found: Message = await query.handle(at, caller, request)
        return found if query.private else await self.access.as_shown_to(at.db, caller.player_id, found)


async def _act(tx: Transaction, command: Command, request: Request, caller: Caller) -> Answer:
    if caller.epoch:
        await check_control(tx.db, caller.player_id, caller.epoch)
    else:
        await check_signed_in(tx.db, caller)
    answer = await answer_once(
        tx, caller, request, command.idempotency, partial(command.handle, tx, caller, request), command.on_repeat
    )
    # If the answer is also news for others, the player gets it only as their answer.
    for event in tx.events:
        if isinstance(event, Tell) and event.message is answer and caller.player_id in event.players:
            event.players.remove(caller.player_id)
    return answer
