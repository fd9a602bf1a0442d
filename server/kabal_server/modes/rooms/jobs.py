"""What time does to rooms: one that waits for a deal starts, an absent player loses their seat, an idle one expires."""

from dataclasses import replace
from functools import partial

from kabal_server.core.events import WatchedChanged
from kabal_server.core.scheduler import BATCH, Scheduler, together
from kabal_server.core.settings import ServerSettings
from kabal_server.core.transaction import Transaction, Transactions
from kabal_server.deals.dealer import NoDeal
from kabal_server.deals.waiting import DealLine
from kabal_server.live.repo import control_of

from . import deadlines_repo, repo
from .seating import Rooms


def schedule(
    scheduler: Scheduler,
    node_id: str,
    line: DealLine,
    transactions: Transactions,
    rooms: Rooms,
    settings: ServerSettings,
) -> None:
    async def start(code: str) -> bool:
        await transactions.write(rooms.start_if_waiting, code)
        return True

    async def line_up_waiting() -> None:
        for code in await transactions.read(repo.waiting_rooms, node_id):
            if code not in line:
                try:
                    await start(code)
                except NoDeal as none:
                    players = [seat.id for seat in await transactions.read(repo.seated_in, code)]
                    line.join(code, players, none.shortage, partial(start, code))

    async def unseat(tx: Transaction, player_id: str) -> None:
        await tx.db.lock(player_id)
        if (await control_of(tx.db, player_id)).node is None:
            await rooms.step_out(tx, player_id)

    async def expire(tx: Transaction, code: str) -> None:
        room = await repo.find_room(tx.db, code)
        if room and room.touched_at <= tx.later(-settings.room_idle_seconds):
            tx.tell(await repo.delete_room(tx.db, code), replace(room, seated=[]).shown())
            tx.events.append(WatchedChanged(code))

    async def tidy() -> None:
        absent = await transactions.read_now(
            lambda at: repo.absent_from_seats(at.db, at.later(-settings.seat_seconds), BATCH)
        )
        await together(transactions.write(unseat, player) for player in absent)
        idle = await transactions.read_now(
            lambda at: repo.idle_rooms(at.db, at.later(-settings.room_idle_seconds), BATCH)
        )
        await together(transactions.write(expire, code) for code in idle)
        if BATCH in (len(absent), len(idle)):  # Nothing caps the rooms, so this must keep up with any who make them.
            tidying.run_now()

    scheduler.when(250, line_up_waiting, deadlines_repo.WAITING)
    tidying = scheduler.when(
        10_000, tidy, deadlines_repo.absent(settings.seat_seconds), deadlines_repo.idle(settings.room_idle_seconds)
    )
