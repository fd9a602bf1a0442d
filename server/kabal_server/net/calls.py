"""Calls the handlers that features have put in the router: a command in a transaction, a query on a snapshot."""

from functools import partial

from kabal_protocol.messages import Error, Message
from kabal_protocol.requests import Request
from kabal_server.accounts.tokens import check_signed_in
from kabal_server.core.events import Tell
from kabal_server.core.idempotency import answer_once
from kabal_server.core.routing import Answer, Caller, Command, Query
from kabal_server.core.transaction import Snapshot, Transaction, Transactions
from kabal_server.live.presence import check_control

from .access import Access
from .limits.addresses import AddressLimits
from .limits.guesses import Guesses


class Calls:
    def __init__(self, transactions: Transactions, limits: AddressLimits, access: Access) -> None:
        self._transactions, self.access = transactions, access
        self.guesses = Guesses(limits.settings, limits.spend, transactions)

    async def query(self, query: Query, request: Request, caller: Caller, address: str) -> Message:
        async with self.guesses.trying(code_in(request) if query.guesses_code else None, address, caller.player_id):
            found = await self._transactions.read_now(self._read, query, request, caller)
        if query.then:
            return await query.then(found, partial(self.guesses.may_ask_about, address))
        return found

    async def command(self, command: Command, request: Request, caller: Caller, address: str) -> Answer:
        async with self.guesses.trying(code_in(request) if command.guesses_code else None, address, caller.player_id):
            answer = await self._transactions.write(_act, command, request, caller)
            if isinstance(answer, Error):  # In here, or a withdrawn request would pass its code off as a right one.
                raise answer.refusal()
        return answer

    async def _read(self, at: Snapshot, query: Query, request: Request, caller: Caller) -> Message:
        found: Message = await query.handle(at, caller, request)
        return found if query.private else await self.access.as_shown_to(at.db, caller.player_id, found)


def code_in(request: Request) -> str | None:
    """No request has two of these fields."""
    return getattr(request, "code", None) or getattr(request, "club", None) or getattr(request, "contest", None)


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
