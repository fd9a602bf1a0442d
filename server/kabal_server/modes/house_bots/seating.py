"""The server's own bots. It only seats them: they play from another process, as ordinary clients."""

from itertools import count

from kabal_engine import Game, Refusal
from kabal_protocol.messages import Room
from kabal_protocol.parts import Level, Settings
from kabal_server.accounts.players import create_player, derived_token, name_is_free
from kabal_server.core.child_process import Child
from kabal_server.core.ids import digest
from kabal_server.core.transaction import Act
from kabal_server.modes.rooms import seating as rooms
from kabal_server.store import Db


class House:
    def __init__(self, module: str | None, url: str) -> None:
        """The module reads `{"server", "token", "level"}` jobs, and ignores one for a bot that it is playing."""
        self._players = Child(module) if module else None
        self._url = url

    async def summon(self, bots: list[tuple[str, Level]]) -> None:
        for token, level in bots:
            if self._players:
                await self._players.tell({"server": self._url, "token": token, "level": level})

    async def close(self) -> None:
        if self._players:
            await self._players.close()


async def race_bot(act: Act, player_id: str, game: Game, level: Level) -> Room:
    room = await rooms.open_room(act, "bot", game, 2, "winnable", Settings(), public=True)
    await rooms.seat(act, room, player_id, ready=True)
    await rooms.seat(act, room, await _free_bot(act, level), ready=True)
    return await rooms.settle(act, room)


async def absent_bots(db: Db, node_id: str) -> list[tuple[str, Level]]:
    """The token and level of each bot that has a seat but no connection, unless its rival is on another node."""
    rows = await db.all(
        """SELECT id, house FROM players JOIN seats own ON own.player_id = id
        WHERE house IS NOT NULL AND node IS NULL AND NOT EXISTS (SELECT 1 FROM seats
            JOIN players rival ON rival.id = seats.player_id WHERE seats.code = own.code AND rival.node <> :node)""",
        node=node_id,
    )
    return [(await derived_token(db, "house", row["id"]), row["house"]) for row in rows]


async def _free_bot(act: Act, level: Level) -> str:
    await act.db.lock("house")
    bots = await act.db.all(
        """SELECT id, house, EXISTS (SELECT 1 FROM seats WHERE player_id = players.id)
            OR EXISTS (SELECT 1 FROM runs WHERE player_id = players.id AND outcome IS NULL) AS busy
        FROM players WHERE house IS NOT NULL ORDER BY id"""
    )
    if sum(bot["busy"] for bot in bots) >= act.settings.max_house_bots:
        raise Refusal("no_bot", "All of this server's bots are busy. Try again in a few minutes.")
    for bot in bots:
        if bot["house"] == level and not bot["busy"]:
            return str(bot["id"])
    for number in count(1):
        if await name_is_free(act.db, name := f"{level.title()} {number}"):
            break
    bot_id = await create_player(act, name, bot=True)
    await act.db.run("UPDATE players SET house = :level WHERE id = :id", id=bot_id, level=level)
    token = await derived_token(act.db, "house", bot_id)
    await act.db.insert("tokens", digest=digest(token), player_id=bot_id, created_wall=act.wall)
    return bot_id
