"""The house bots' accounts, which are made as they are needed and used again."""

from itertools import count

from kabal_engine import Refusal
from kabal_protocol.parts import Level
from kabal_server.accounts.players import create_player, name_is_free
from kabal_server.accounts.tokens import grant
from kabal_server.core.database import Db
from kabal_server.core.keys import derived_token
from kabal_server.core.transaction import Transaction

from . import repo


async def free_bot(tx: Transaction, level: Level, most_busy: int) -> str:
    await tx.db.lock("house")
    bots = await repo.house_bots(tx.db)
    if sum(bot.busy for bot in bots) >= most_busy:
        raise Refusal.of("no_bot.busy")
    for bot in bots:
        if bot.level == level and not bot.busy:
            return bot.id
    for number in count(1):
        if await name_is_free(tx.db, name := f"{level.title()} {number}"):
            break
    bot_id = await create_player(tx, name, bot=True)
    await repo.set_level(tx.db, bot_id, level)
    await grant(tx, bot_id, await token_of(tx.db, bot_id))
    return bot_id


async def token_of(db: Db, bot_id: str) -> str:
    return await derived_token(db, "house", bot_id)
