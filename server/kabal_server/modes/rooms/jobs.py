"""What time does to rooms: one that waits for a deal starts, an absent player loses their seat, an idle one expires."""

from kabal_server.core.events import WatchedChanged
from kabal_server.core.scheduler import BATCH, Scheduler, together
from kabal_server.core.settings import ServerSettings
from kabal_server.core.transaction import Transaction, Transactions
from kabal_server.deals.waiting import DealWaiters
from kabal_server.live.repo import control_of

from . import repo
from .seating import Rooms


def schedule(
    scheduler: Scheduler, waiters: DealWaiters, transactions: Transactions, rooms: Rooms, settings: ServerSettings
) -> None:
    async def retry_start(tx: Transaction, code: str) -> None:
        room = await repo.find_room(tx.db, code)
        if room and room.waiting and (await rooms.settle(tx, room)).contest == room.contest_id:
            tx.events.clear()  # It must go on waiting, which is no news.

    async def unseat(tx: Transaction, player_id: str) -> None:
        await tx.db.lock(player_id)
        if (await control_of(tx.db, player_id)).node is None:
            await rooms.step_out(tx, player_id)

    async def expire(tx: Transaction, code: str) -> None:
        room = await repo.find_room(tx.db, code)
        if room and room.touched_at <= tx.later(-settings.room_idle_seconds):
            tx.tell(await repo.delete_room(tx.db, code), room.shown([]))
            tx.events.append(WatchedChanged(code))

    async def start_waiting() -> None:
        waiting = await transactions.read(repo.waiting_rooms, BATCH)
        await together(transactions.write(retry_start, code) for code in waiting)

    async def tidy() -> None:
        absent = await transactions.read_now(
            lambda at: repo.absent_from_seats(at.db, at.later(-settings.seat_seconds), BATCH)
        )
        await together(transactions.write(unseat, player) for player in absent)
        idle = await transactions.read_now(
            lambda at: repo.idle_rooms(at.db, at.later(-settings.room_idle_seconds), BATCH)
        )
        await together(transactions.write(expire, code) for code in idle)

    waiters.add(start_waiting)
    scheduler.every(10_000, tidy)
