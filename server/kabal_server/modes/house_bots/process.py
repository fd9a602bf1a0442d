"""The process in which the house bots play."""

import logging

from kabal_server.core.database import Db
from kabal_server.core.transaction import Transactions
from kabal_server.core.workers import WorkerFailed, Workers

from . import repo
from .accounts import token_of


class BotProcess:
    def __init__(self, child: Workers, url: str, node_id: str, transactions: Transactions) -> None:
        """The child is given `{"server", "token", "level"}` jobs, and ignores one for a bot that it is playing."""
        self._child, self._url, self._node_id, self._transactions = child, url, node_id, transactions

    async def connect_absent_bots(self) -> None:
        for job in await self._transactions.read(self._jobs):
            try:
                await self._child.ask(job)
            except WorkerFailed as failure:
                logging.getLogger("kabal").warning("A house bot could not be connected: %s", failure)

    async def _jobs(self, db: Db) -> list[dict[str, str]]:
        bots = await repo.absent_bots(db, self._node_id)
        return [{"server": self._url, "token": await token_of(db, bot.id), "level": bot.level} for bot in bots]
