"""The process in which the house bots play."""

from kabal_server.core.child_process import ChildProcess
from kabal_server.core.database import Db
from kabal_server.core.transaction import Transactions

from . import repo
from .accounts import token_of


class BotProcess:
    def __init__(self, child: ChildProcess, url: str, node_id: str, transactions: Transactions) -> None:
        """The child reads `{"server", "token", "level"}` jobs, and ignores one for a bot that it is playing."""
        self._child, self._url, self._node_id, self._transactions = child, url, node_id, transactions

    async def connect_absent_bots(self) -> None:
        for job in await self._transactions.read(self._jobs):
            await self._child.tell(job)

    async def _jobs(self, db: Db) -> list[dict[str, str]]:
        bots = await repo.absent_bots(db, self._node_id)
        return [{"server": self._url, "token": await token_of(db, bot.id), "level": bot.level} for bot in bots]
