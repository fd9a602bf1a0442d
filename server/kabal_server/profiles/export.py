"""Exporting and deleting one's own data."""

import json
from typing import Final

from kabal_engine import Refusal
from kabal_protocol.listings import ExportedRun
from kabal_protocol.messages import Export, Ok
from kabal_server.accounts.names import ANONYMOUS, name_keys
from kabal_server.accounts.players import find_player
from kabal_server.accounts.tokens import devices_of
from kabal_server.core.transaction import Act
from kabal_server.live import presence
from kabal_server.rankings.entries import refresh_player
from kabal_server.store import Db

from .views import history_of, profile_of

EXPORT_PAGE: Final = 20


async def export(db: Db, player_id: str, device: str, after: str | None, wall: int) -> Export:
    player = await find_player(db, player_id)
    history = await history_of(db, player, after, EXPORT_PAGE, own=True)
    rows = await db.all("SELECT run_id, moves FROM logs WHERE run_id IN :runs", runs=[run.run for run in history.runs])
    logs = {row["run_id"]: [(move, ms) for move, ms, _ in json.loads(row["moves"])] for row in rows}
    return Export(
        profile=await profile_of(db, player, wall),
        devices=(await devices_of(db, player_id, device)).devices,
        runs=[ExportedRun(**dict(run), timed_moves=logs[run.run]) for run in history.runs],
        after=history.after,
    )


async def delete_account(act: Act, player_id: str, confirm: str) -> Ok:
    """Runs stay, so that other players' standings, ratings and audits still hold."""
    if name_keys(confirm) != name_keys((await find_player(act.db, player_id)).name):
        raise Refusal("not_confirmed", "To delete your account, confirm with your own name.")
    await presence.expel(act, player_id)
    for table in ("tokens", "codes", "answers"):
        await act.db.run(f"DELETE FROM {table} WHERE player_id = :id", id=player_id)
    await act.db.run(
        "UPDATE players SET deleted = TRUE, name = :name, name_key = :key, name_look = :key WHERE id = :id",
        id=player_id,
        name=ANONYMOUS,
        key=f"deleted {player_id}",  # No name's key holds a space.
    )
    await refresh_player(act.db, player_id)
    return Ok()
