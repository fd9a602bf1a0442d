"""The export of all that the server keeps about a player."""

from collections.abc import Awaitable, Callable
from typing import Final, TypeAlias

from kabal_protocol.clubs.parts import Membership
from kabal_protocol.listings import ExportedRun
from kabal_protocol.messages import Export
from kabal_protocol.moderation.parts import OwnModeration
from kabal_protocol.requests import GetHistory
from kabal_server.accounts.players import find_player
from kabal_server.accounts.repo import is_listed
from kabal_server.accounts.tokens import devices_of
from kabal_server.contests.kind import Kinds
from kabal_server.contests.repo import logs_of
from kabal_server.core.database import Db
from kabal_server.core.routing import Caller
from kabal_server.core.transaction import Snapshot
from kabal_server.fairplay.repo import evidence_of

from .views import history_of, profile_of

EXPORT_PAGE: Final = 20
ClubsOf: TypeAlias = Callable[[Db, str], Awaitable[list[Membership]]]
ModerationOf: TypeAlias = Callable[[Db, Kinds, str], Awaitable[OwnModeration]]


async def export(
    at: Snapshot, kinds: Kinds, caller: Caller, after: str | None, clubs_of: ClubsOf, own_moderation: ModerationOf
) -> Export:
    player = await find_player(at.db, caller.player_id)
    history = await history_of(at.db, kinds, player, player.id, GetHistory(after=after), EXPORT_PAGE)
    logs = await logs_of(at.db, [run.run for run in history.runs])
    evidence = await evidence_of(at.db, list(logs))
    return Export(
        profile=await profile_of(at, kinds, player, with_games=not after),
        devices=(await devices_of(at.db, player.id, caller.device)).devices,
        runs=[
            ExportedRun(
                **dict(run), timed_moves=[(it.move, it.ms) for it in logs[run.run]], evidence=evidence.get(run.run)
            )
            for run in history.runs
        ],
        after=history.after,
        clubs=await clubs_of(at.db, player.id),
        listed=await is_listed(at.db, player.id),
        moderation=None if after else await own_moderation(at.db, kinds, player.id),
    )
