"""Deleting an account. Its runs stay, so that other players' standings, ratings and audits still hold."""

from kabal_engine import Refusal
from kabal_server.core.repo import forget_answers_of
from kabal_server.core.transaction import Hook, Transaction

from . import repo
from .names import ANONYMOUS, name_keys
from .players import find_player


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
        await forget_answers_of(tx.db, player_id)
        await self.deleted.run(tx, player_id)
