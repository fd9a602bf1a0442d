"""Who has the lobby open on this node. The store has a copy, from which every node names them."""

from typing import Final

from kabal_server.core.routing import Follower
from kabal_server.core.transaction import Transactions

from . import repo

SAVED_AT_ONCE: Final = 500


class Visitors:
    def __init__(self, node_id: str, transactions: Transactions) -> None:
        self._node_id, self._transactions = node_id, transactions
        self.followers: set[Follower] = set()
        self.saved: set[str] = set()

    async def save(self) -> None:
        """It writes only what has changed."""
        present = {follower.caller.player_id for follower in self.followers} - {""}
        come, gone = list(present - self.saved)[:SAVED_AT_ONCE], list(self.saved - present)[:SAVED_AT_ONCE]
        if come or gone:
            await self._transactions.write(lambda tx: repo.change_visitors(tx.db, self._node_id, come, gone))
            self.saved = self.saved.union(come).difference(gone)
