"""What only a run's connection can know: its bursts, and where it was shown. Notes are saved in batches."""

import asyncio
import hmac
from typing import NamedTuple

from kabal_server.core.keys import server_secret
from kabal_server.core.transaction import Transaction, Transactions

from . import repo
from .detector.case import Burst


class _Showing(NamedTuple):
    run_id: str
    contest_id: str
    source: str
    value: str


class Notes:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions
        self._bursts: list[tuple[str, Burst]] = []
        self._showings: list[_Showing] = []
        self._turn = asyncio.Lock()

    def burst(self, run_id: str, seq: int, since_ms: int | None, *, dropped: bool) -> None:
        self._bursts.append((run_id, Burst(seq, since_ms, dropped)))

    def shown(self, run_id: str, contest_id: str, address: str, installation: str | None) -> None:
        self._showings.append(_Showing(run_id, contest_id, "address", address))
        if installation:
            self._showings.append(_Showing(run_id, contest_id, "device", installation))

    def unsaved_bursts(self, run_id: str) -> list[tuple[str, Burst]]:
        """It may be called from the store's thread."""
        return [(run, burst) for run, burst in self._bursts.copy() if run == run_id]

    def any_unsaved(self) -> bool:
        return bool(self._bursts or self._showings)

    async def save(self) -> None:
        """Returns once every note made so far is in the store."""
        async with self._turn:
            bursts, showings = self._bursts.copy(), self._showings.copy()
            if bursts or showings:
                await self._transactions.write(_save, bursts, showings)
                del self._bursts[: len(bursts)], self._showings[: len(showings)]


async def _save(tx: Transaction, bursts: list[tuple[str, Burst]], showings: list[_Showing]) -> None:
    kept = await repo.of_existing_players(tx.db, [run for run, _ in bursts] + [it.run_id for it in showings])
    await repo.add_bursts(tx.db, [burst for burst in bursts if burst[0] in kept])
    if showings:
        secret = await server_secret(tx.db, "origins")
        await repo.add_origins(tx.db, [_origin(secret, it) for it in showings if it.run_id in kept])


def _origin(secret: bytes, showing: _Showing) -> repo.Origin:
    """The contest is part of the mark, so that marks cannot follow anyone from one contest to another."""
    mark = hmac.new(secret, "\n".join(showing[1:]).encode(), "sha256").hexdigest()[:32]
    return repo.Origin(showing.run_id, mark, showing.source)
