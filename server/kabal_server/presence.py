"""Players arriving and dropping, and what that does to their runs and seats."""

from dataclasses import dataclass
from typing import Final

from kabal_engine import Refusal
from kabal_protocol import messages
from kabal_protocol.parts import Player

from . import rooms
from .act import Act
from .contests.ending import end_run
from .contests.stored import live_run_of
from .events import Dismiss
from .store import Db

REPLACED: Final = "replaced", "You have connected from somewhere else, and that connection has taken over."
BANNED: Final = "banned", "The host has banned this player from the server."
RECENT_RUNS: Final = 100
"""How far back to look for results that a player has missed."""

_AWAY_FROM_RACES: Final = """
    UPDATE runs SET due_at = :due WHERE outcome IS NULL AND due_at > :due
    AND (SELECT kind FROM contests WHERE id = contest_id) = 'race'"""


@dataclass(frozen=True, slots=True)
class Arrival:
    player: Player
    epoch: int
    run_id: str | None
    room: messages.Room | None
    missed: list[str]
    """Contests that have closed since the player was last heard from."""


async def arrive(act: Act, player_id: str, node_id: str) -> Arrival:
    """Give a new connection control of the player and their run."""
    await act.db.lock(player_id)
    (player,) = await act.db.all(
        """UPDATE players SET epoch = epoch + 1, node = :node, away_at = NULL, queued = NULL WHERE id = :id
        RETURNING id, name, bot, epoch, heard_wall, banned""",
        id=player_id,
        node=node_id,
    )
    if player["banned"]:
        raise Refusal(*BANNED)
    epoch = player["epoch"]
    act.events.append(Dismiss(player_id, epoch, *REPLACED))
    room = await rooms.room_of(act, player_id)
    shown = await rooms.settle(act, room) if room else None
    run = await act.db.one(
        """UPDATE runs SET epoch = :epoch, due_at = CASE WHEN due_at > :now THEN limit_at ELSE due_at END
        WHERE player_id = :id AND outcome IS NULL RETURNING id, due_at""",
        id=player_id,
        epoch=epoch,
        now=act.now,
    )
    if run and run["due_at"] <= act.now and await end_run(act, run["id"], "timeout", only_if_due=True):
        run = None
    missed = await _closed_since(act.db, player_id, player["heard_wall"]) if epoch > 1 else []
    return Arrival(Player(**player), epoch, run["id"] if run else None, shown, missed)


async def check_control(act: Act, player_id: str, epoch: int) -> None:
    await act.db.lock(player_id)
    (player,) = await act.db.all("SELECT epoch, banned FROM players WHERE id = :id", id=player_id)
    if player["banned"] or player["epoch"] != epoch:
        raise Refusal(*BANNED if player["banned"] else REPLACED)


async def expel(act: Act, player_id: str) -> int:
    """Take a player out of everything, and take control from their connection. Returns their new epoch."""
    await act.db.lock(player_id)
    if run := await live_run_of(act.db, player_id):
        await end_run(act, run.id, "abandoned")
    await rooms.step_out(act, player_id)
    gone = "UPDATE players SET epoch = epoch + 1, node = NULL, away_at = :now WHERE id = :id RETURNING epoch"
    return int(await act.db.value(gone, id=player_id, now=act.now))


async def depart(act: Act, player_id: str, epoch: int, heard_wall: int) -> None:
    await act.db.lock(player_id)
    in_control = await act.db.one(
        """UPDATE players SET node = NULL, away_at = :now, queued = NULL, heard_wall = :heard
        WHERE id = :id AND epoch = :epoch RETURNING id""",
        id=player_id,
        epoch=epoch,
        now=act.now,
        heard=heard_wall,
    )
    if in_control:
        due = act.later(act.settings.away_seconds)
        await act.db.run(f"{_AWAY_FROM_RACES} AND player_id = :id", id=player_id, due=due)
        if room := await rooms.room_of(act, player_id):
            await rooms.settle(act, room)


async def depart_all(act: Act, node_id: str) -> None:
    """A node has stopped. That is no fault of its players, who may come back to their runs."""
    on_node = "player_id IN (SELECT id FROM players WHERE node = :node)"
    await act.db.run(f"UPDATE runs SET interrupted = TRUE WHERE outcome IS NULL AND {on_node}", node=node_id)
    await act.db.run(f"{_AWAY_FROM_RACES} AND {on_node}", node=node_id, due=act.later(act.settings.away_seconds))
    await act.db.run(
        """UPDATE players SET node = NULL, away_at = :now, queued = NULL,
        heard_wall = coalesce((SELECT heard_wall FROM nodes WHERE id = :node), heard_wall) WHERE node = :node""",
        node=node_id,
        now=act.now,
    )


async def _closed_since(db: Db, player_id: str, wall: int) -> list[str]:
    return await db.column(
        """SELECT id FROM contests WHERE closed_wall >= :wall AND id IN
        (SELECT contest_id FROM runs WHERE player_id = :player ORDER BY id DESC LIMIT :recent) ORDER BY closed_wall""",
        player=player_id,
        wall=wall,
        recent=RECENT_RUNS,
    )
