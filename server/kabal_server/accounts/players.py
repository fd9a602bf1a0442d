"""Making players, finding them, and their names."""

from kabal_engine import Refusal
from kabal_engine.refusal import quoted
from kabal_protocol.parts import Player
from kabal_server.core.database import Db
from kabal_server.core.ids import new_id
from kabal_server.core.transaction import Transaction

from . import repo
from .name_policy import check_new_name
from .names import ANONYMOUS, NameKeys, clean_name, name_keys
from .restrictions_repo import name_is_locked


async def create_player(tx: Transaction, name: str, *, bot: bool, node: str | None = None) -> str:
    """With a `node`, their first session is there, and has control."""
    await _check_free(tx.db, name)
    player = Player(id=new_id(tx.wall), name=name, bot=bot)
    await repo.add_player(tx.db, player, name_keys(name), tx.wall, tx.now, node)
    return player.id


async def rename_self(db: Db, player_id: str, typed: str) -> Player:
    player, name = await find_player(db, player_id), clean_name(typed)
    if name != player.name:
        if await name_is_locked(db, player_id):
            raise Refusal.of("name_locked")
        await check_new_name(db, name, bot=player.bot)
    return await rename(db, player_id, name)


async def rename(db: Db, player_id: str, name: str) -> Player:
    await _check_free(db, name, player_id)
    return await repo.set_name(db, player_id, name, name_keys(name))


async def find_player(db: Db, id_or_name: str) -> Player:
    player = await repo.player_by_id(db, id_or_name) or await repo.player_by_name(db, name_keys(id_or_name))
    if player is None and await repo.is_deleted(db, id_or_name):
        raise Refusal.of("unknown_player.deleted")
    if player is None:
        raise Refusal.of("unknown_player", name=quoted(id_or_name))
    return player


async def lock_name(db: Db, keys: NameKeys) -> None:
    await db.lock(*(f"name {key}" for key in keys))


async def name_is_free(db: Db, name: str, for_player: str = "") -> bool:
    keys = name_keys(name)
    await lock_name(db, keys)
    taken = await repo.name_is_taken(db, keys, for_player)
    return set(keys).isdisjoint(name_keys(ANONYMOUS)) and not taken


async def _check_free(db: Db, name: str, for_player: str = "") -> None:
    if not await name_is_free(db, name, for_player):
        raise Refusal.of("name_taken", name=quoted(name))
