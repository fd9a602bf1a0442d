"""The house bots' accounts, which are made as they are needed and lent to players."""

import hmac
from collections import Counter
from collections.abc import Callable
from itertools import count

from kabal_engine import Game, Refusal
from kabal_protocol.messages import Room
from kabal_protocol.parts import Level
from kabal_server.accounts.players import create_player, name_is_free
from kabal_server.accounts.tokens import grant
from kabal_server.core.database import Db
from kabal_server.core.events import Dismiss
from kabal_server.core.keys import derived_token, server_secret
from kabal_server.core.transaction import Transaction
from kabal_server.live.presence import Presence
from kabal_server.modes.rooms.seating import Rooms

from . import repo


class Lender:
    """One address may have every bot while nobody else wants one, and must then give way."""

    def __init__(self, rooms: Rooms, presence: Presence, address_of: Callable[[str], str], most_busy: int) -> None:
        self._rooms, self._presence, self._address_of, self._most_busy = rooms, presence, address_of, most_busy

    async def start_duel(self, tx: Transaction, player_id: str, game: Game, level: Level) -> Room:
        await tx.db.lock("house")
        secret, bots = await server_secret(tx.db, "house bots"), await repo.house_bots(tx.db)
        borrower = hmac.new(secret, self._address_of(player_id).encode(), "sha256").hexdigest()[:32]
        if len(busy := [bot for bot in bots if bot.busy]) >= self._most_busy:
            await self._recall(tx, busy, borrower)
        bot_id = next((it.id for it in bots if it.level == level and not it.busy), None) or await new_bot(tx, level)
        room = await self._rooms.start_duel(tx, "bot", game, [player_id, bot_id])
        await repo.note_borrower(tx.db, bot_id, borrower)
        return room

    async def _recall(self, tx: Transaction, busy: list[repo.HouseBot], borrower: str) -> None:
        """A bot leaves a race only to even the shares, and its rival plays on, for no rating."""
        held = Counter(bot.borrower for bot in busy)
        spare = [it for it in busy if held[it.borrower] >= held[borrower] + (0 if it.resting else 2)]
        if not spare:
            raise Refusal.of("no_bot.busy")
        bot = max(spare, key=lambda it: (it.resting, held[it.borrower]))
        await repo.unrate_live_duel(tx.db, bot.id)
        tx.events.append(Dismiss.because(Refusal.of("replaced"), bot.id, await self._presence.expel(tx, bot.id)))


async def new_bot(tx: Transaction, level: Level) -> str:
    for number in count(1):
        if await name_is_free(tx.db, name := f"{level.title()} {number}"):
            break
    bot_id = await create_player(tx, name, bot=True)
    await repo.set_level(tx.db, bot_id, level)
    await grant(tx, bot_id, await token_of(tx.db, bot_id))
    return bot_id


async def token_of(db: Db, bot_id: str) -> str:
    return await derived_token(db, "house", bot_id)
