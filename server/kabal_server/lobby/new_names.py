"""Shows a player's new name to those who have the old one in front of them."""

from kabal_protocol.parts import Player
from kabal_server.core.events import WatchedChanged
from kabal_server.core.transaction import Transaction
from kabal_server.modes.challenges.repo import open_challenges_of
from kabal_server.modes.rooms import repo as rooms_repo
from kabal_server.tournaments.repo import tournament_by_code, unfinished_codes_of
from kabal_server.tournaments.scoring import save

from .offers import show_offers_again


async def show_new_name(tx: Transaction, player: Player) -> None:
    if room := await rooms_repo.room_of(tx.db, player.id):
        tx.tell(room.players, room.shown())
        tx.events.append(WatchedChanged(room.code))
    tx.events += [WatchedChanged(it.code) for it in await open_challenges_of(tx, player.id)]
    for code in await unfinished_codes_of(tx.db, player.id):
        await save(tx, await tournament_by_code(tx.db, code))
    await show_offers_again(tx, player.id)
