"""Makes a request act once however often it is sent: its answer is stored in the transaction that acts."""

from collections.abc import Awaitable, Callable
from typing import Final, TypeAlias

from kabal_protocol import encode, read_message, requests
from kabal_protocol.messages import Message

from .ids import digest
from .transaction import Act

Step: TypeAlias = Callable[[Act, str], Awaitable[Message | str]]
"""Given the player's id. It returns its answer, or the id of a run to show."""

ANSWERS_KEPT_SECONDS: Final = 3600


async def once(act: Act, player_id: str, epoch: int, request: requests.Request, step: Step) -> Message | str:
    # A code must not be stored, and a deleted player keeps nothing. Both are harmless to repeat.
    if request.id is None or isinstance(request, requests.GetCode | requests.DeleteAccount):
        return await step(act, player_id)
    # The whole request is the key, so that a client whose ids restart at 1 is not given old answers.
    # A place in the queue lasts only as long as its connection, and so does the memory of asking for it.
    connection = epoch if isinstance(request, requests.Queue) else ""
    key = {"player_id": player_id, "request": digest(f"{connection}{encode(request).decode()}")}
    kept = await act.db.value("SELECT answer FROM answers WHERE player_id = :player_id AND request = :request", **key)
    if kept is not None:
        return (kept.startswith("{") and read_message(kept)) or str(kept)
    answer = await step(act, player_id)
    kept = answer if isinstance(answer, str) else encode(answer).decode()
    await act.db.insert("answers", **key, answer=kept, created_at=act.now)
    return answer
