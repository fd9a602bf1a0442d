"""Makes a request act once however often it is sent: its answer is stored in the transaction that acts."""

from collections.abc import Awaitable, Callable
from typing import Final

from kabal_engine import Refusal
from kabal_protocol import encode, read_message
from kabal_protocol.messages import Error
from kabal_protocol.requests import Request

from . import repo
from .ids import digest
from .routing import Answer, Caller, Idempotency, Refresher, Show
from .transaction import Transaction

ANSWERS_KEPT_SECONDS: Final = 3600
ANSWERS_KEPT: Final = 100
"""For each player, at least. A client repeats only what is unanswered, which is far less."""


async def answer_once(
    tx: Transaction,
    caller: Caller,
    request: Request,
    scope: Idempotency,
    act: Callable[[], Awaitable[Answer]],
    on_repeat: Refresher | None = None,
) -> Answer:
    """A `withdrawn` request that has not acted gets an `Error`, which the caller raises after the commit."""
    if request.id is None or scope == "none":
        return _not_done() if request.withdrawn else await act()
    # The whole request is the key, so that a client whose ids restart at 1 is not given old answers.
    as_first_sent = request.model_copy(update={"withdrawn": False})
    key = digest(f"{caller.epoch if scope == 'session' else ''}{encode(as_first_sent).decode()}")
    kept, others = await repo.kept_answer(tx.db, caller.player_id, key)
    if kept is not None:
        earlier = (kept.startswith("{") and read_message(kept)) or Show(kept)
        return await on_repeat(tx, caller, earlier) if on_repeat and not isinstance(earlier, Error) else earlier
    # The refusal is kept too, because the first copy may still be on its way over the old connection.
    answer = _not_done() if request.withdrawn else await act()
    if others >= 2 * ANSWERS_KEPT:
        await repo.forget_oldest_answers(tx.db, caller.player_id, others - ANSWERS_KEPT)
    kept = answer.key if isinstance(answer, Show) else encode(answer).decode()
    await repo.keep_answer(tx.db, caller.player_id, key, kept, tx.now)
    return answer


def _not_done() -> Error:
    return Error.of(Refusal.of("not_done"))


async def forget_old_answers(tx: Transaction) -> None:
    await repo.forget_answers_before(tx.db, tx.later(-ANSWERS_KEPT_SECONDS))
