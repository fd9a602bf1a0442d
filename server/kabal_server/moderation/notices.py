"""Notices: what players are told of decisions. Each is stored, and sent until its player has read it."""

import json
from typing import Final

from kabal_protocol.moderation.messages import Notices
from kabal_protocol.moderation.parts import NoticeKind, PlayerNotice
from kabal_protocol.parts import Player
from kabal_server.accounts.players import find_player
from kabal_server.core.database import Db, Row
from kabal_server.core.transaction import Hook, Transaction

from . import repo
from .wording import notice_text

NOTICES_KEPT: Final = 50


async def notify(
    tx: Transaction, to: str | list[str], kind: NoticeKind, *, after_recount_of: str | None = None, **params: object
) -> None:
    """A notice names no other player, whose deletion would then have to find it."""
    players = [to] if isinstance(to, str) else to
    await tx.db.lock(*players)
    given = json.dumps({name: value for name, value in params.items() if value is not None})
    await repo.add_notices(tx.db, players, kind, given, tx.wall, after_recount_of, NOTICES_KEPT)


async def announce(tx: Transaction, player_id: str, renamed: Hook[[Player]]) -> None:
    await tx.db.lock(player_id)
    if await repo.mark_announced(tx.db, player_id) and (unread := await unread_notices(tx.db, player_id)).notices:
        if any(notice.kind == "renamed" for notice in unread.notices):
            await renamed.run(tx, await find_player(tx.db, player_id))
        tx.tell([player_id], unread)


async def unread_notices(db: Db, player_id: str) -> Notices:
    return Notices(notices=list(map(_shown, await repo.notices_of(db, player_id, only_unread=True))))


async def all_notices(db: Db, player_id: str) -> list[PlayerNotice]:
    return list(map(_shown, reversed(await repo.notices_of(db, player_id, only_unread=False))))


def _shown(stored: Row) -> PlayerNotice:
    params = json.loads(stored["params"])
    text = notice_text(stored["kind"], params)
    return PlayerNotice(**{**stored, "params": {**params, **text.params}}, message=text, key=text.key)
