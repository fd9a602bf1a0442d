"""The SQL of deleted players' names, which nobody may take for a time."""

from kabal_server.core.database import Db
from kabal_server.core.ids import digest

from .names import NameKeys


def digests_of(keys: NameKeys) -> dict[str, str]:
    return {"key_digest": digest(keys.name_key), "look_digest": digest(keys.name_look)}


async def was_reported(db: Db, player_id: str) -> bool:
    return await db.exists("SELECT 1 FROM cases WHERE player_id = :id AND kind = 'report'", id=player_id)


async def add_former_name(db: Db, player_id: str, name: str | None, keys: NameKeys, until_wall: int | None) -> None:
    await db.insert("former_names", player_id=player_id, name=name, until_wall=until_wall, **digests_of(keys))


async def forget_former_names(db: Db, wall: int) -> None:
    await db.run("DELETE FROM former_names WHERE until_wall <= :wall", wall=wall)
