"""Deleting an account. Its runs stay, so that other players' standings, ratings and audits still hold."""

import json

from kabal_engine import Refusal
from kabal_server.core.database import Db
from kabal_server.core.repo import answers_that_mention, forget_answers_of, rewrite_answers
from kabal_server.core.transaction import Hook, Transaction

from . import repo
from .names import ANONYMOUS, name_keys
from .players import find_player
from .restrictions_repo import erase_restrictions


class Deletion:
    def __init__(self) -> None:
        self.deleting: Hook[[str]] = Hook()
        """Given the player's id, while the account still stands."""
        self.deleted: Hook[[str]] = Hook()

    async def delete(self, tx: Transaction, player_id: str, confirming_name: str) -> None:
        if name_keys(confirming_name) != name_keys((await find_player(tx.db, player_id)).name):
            raise Refusal.of("not_confirmed")
        await self.deleting.run(tx, player_id)
        await repo.erase_player(tx.db, player_id, ANONYMOUS)
        await erase_restrictions(tx.db, player_id)
        await forget_answers_of(tx.db, player_id)
        await _unname_in_answers(tx.db, player_id)
        await self.deleted.run(tx, player_id)


async def _unname_in_answers(db: Db, player_id: str) -> None:
    """Others' answers must stay, or a request that they repeat would act twice."""

    def unnamed(fields: dict[str, object]) -> dict[str, object]:
        theirs = "name" in fields and player_id in (fields.get("id"), fields.get("player"))
        return fields | {"name": ANONYMOUS} if theirs else fields

    kept = [it for it in await answers_that_mention(db, player_id) if it.answer.startswith("{")]
    await rewrite_answers(
        db, [it._replace(answer=json.dumps(json.loads(it.answer, object_hook=unnamed))) for it in kept]
    )
