"""Deleting an account. Its runs stay, so that other players' standings, ratings and audits still hold.

It is no way out of a report or a ban, and no way for somebody else into the name.
"""

import json
from typing import Final

from kabal_engine import Refusal
from kabal_protocol.parts import Player
from kabal_server.core.database import Db
from kabal_server.core.days import DAY_MS
from kabal_server.core.repo import answers_that_mention, forget_answers_of, rewrite_answers
from kabal_server.core.transaction import Hook, Transaction

from . import repo
from .former_names_repo import add_former_name, was_reported
from .names import ANONYMOUS, name_keys
from .players import find_player, lock_name
from .restrictions_repo import ban_of, erase_restrictions

NAME_KEPT_MS: Final = 30 * DAY_MS
RECORD_KEPT_MS: Final = 180 * DAY_MS
"""For the name of a player who was banned or had been reported."""


class Deletion:
    def __init__(self) -> None:
        self.deleting: Hook[[str]] = Hook()
        """Given the player's id, while the account still stands."""
        self.deleted: Hook[[str]] = Hook()

    async def delete(self, tx: Transaction, player_id: str, confirming_name: str) -> None:
        player = await find_player(tx.db, player_id)
        if name_keys(confirming_name) != name_keys(player.name):
            raise Refusal.of("not_confirmed")
        await _keep_name(tx, player)
        await self.deleting.run(tx, player_id)
        await repo.erase_player(tx.db, player_id, ANONYMOUS)
        await erase_restrictions(tx.db, player_id)
        await forget_answers_of(tx.db, player_id)
        await _unname_in_answers(tx.db, player_id)
        await self.deleted.run(tx, player_id)


async def _keep_name(tx: Transaction, player: Player) -> None:
    keys, ban = name_keys(player.name), await ban_of(tx.db, player.id)
    await lock_name(tx.db, keys)
    if ban:
        until = ban.until and max(ban.until, tx.wall + RECORD_KEPT_MS)
        await add_former_name(tx.db, player.id, player.name, keys, until)
    elif await was_reported(tx.db, player.id):
        await add_former_name(tx.db, player.id, player.name, keys, tx.wall + RECORD_KEPT_MS)
    else:
        await add_former_name(tx.db, player.id, None, keys, tx.wall + NAME_KEPT_MS)


async def _unname_in_answers(db: Db, player_id: str) -> None:
    """Others' answers must stay, or a request that they repeat would act twice."""

    def unnamed(fields: dict[str, object]) -> dict[str, object]:
        theirs = "name" in fields and player_id in (fields.get("id"), fields.get("player"))
        return fields | {"name": ANONYMOUS} if theirs else fields

    kept = [it for it in await answers_that_mention(db, player_id) if it.answer.startswith("{")]
    await rewrite_answers(
        db, [it._replace(answer=json.dumps(json.loads(it.answer, object_hook=unnamed))) for it in kept]
    )
