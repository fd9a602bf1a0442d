"""Two players who play a match keep their seats through it. They are shown their room again when it has ended."""

from kabal_server.core.transaction import Transaction

from . import repo


async def keep_seats_for_match(tx: Transaction, match_code: str, players: list[str]) -> None:
    """Unless one of them has left the room since it was offered."""
    room = await repo.room_of(tx.db, players[0])
    if room and set(room.players).issuperset(players):
        await repo.seat_for_match(tx.db, players, match_code)


async def return_from_match(tx: Transaction, match_code: str) -> None:
    """For any tournament that has finished. It does nothing unless that was a match from a room."""
    code = await repo.end_match(tx.db, match_code)
    if code and (room := await repo.find_room(tx.db, code)):
        tx.tell(room.players, room.shown())
