"""Players arriving and dropping, and what that does to their runs and seats."""

from dataclasses import dataclass
from typing import Final

from kabal_engine import Refusal
from kabal_protocol import messages
from kabal_protocol.parts import Player
from kabal_server.contests.lifecycle import end_run
from kabal_server.contests.repo import live_run_of
from kabal_server.core.events import Dismiss
from kabal_server.core.transaction import Act
from kabal_server.modes.rooms import seating as rooms
from kabal_server.store import Db, Row

REPLACED: Final = "replaced", "You have connected from somewhere else, and that connection has taken over."
BANNED: Final = "banned", "The host has banned this player from the server."
CUT_OFF: Final = "unavailable", "This connection's server has lost touch with the rest. Connect again."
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
    heard_at: int
    """When the player was last heard from."""
    missed: list[str]
    """Contests that have closed since."""


async def arrive(act: Act, player_id: str, node_id: str) -> Arrival:
    """Give a new connection control of the player and their run."""
    await act.db.lock(player_id)
    (player,) = await act.db.all(
        """UPDATE players SET epoch = epoch + 1, node = :node, away_at = NULL, queued = NULL WHERE id = :id
        RETURNING id, name, bot, epoch, heard_at, banned""",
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
    missed = await _closed_since(act.db, player_id, player["heard_at"]) if epoch > 1 else []
    return Arrival(Player(**player), epoch, run["id"] if run else None, shown, player["heard_at"], missed)


async def check_control(db: Db, player_id: str, epoch: int) -> None:
    await db.lock(player_id)
    (player,) = await db.all("SELECT epoch, node, banned FROM players WHERE id = :id", id=player_id)
    if player["banned"] or player["epoch"] != epoch:
        raise Refusal(*why_not_in_control(player))


def why_not_in_control(player: Row) -> tuple[str, str]:
    return BANNED if player["banned"] else REPLACED if player["node"] else CUT_OFF


async def expel(act: Act, player_id: str) -> int:
    """Take a player out of everything, and take control from their connection. Returns their new epoch."""
    await act.db.lock(player_id)
    if run := await live_run_of(act.db, player_id):
        await end_run(act, run.id, "abandoned")
    await rooms.step_out(act, player_id)
    gone = "UPDATE players SET epoch = epoch + 1, node = NULL, away_at = :now WHERE id = :id RETURNING epoch"
    return int(await act.db.value(gone, id=player_id, now=act.now))


async def depart(act: Act, player_id: str, epoch: int, heard_at: int) -> None:
    await act.db.lock(player_id)
    in_control = await act.db.one(
        """UPDATE players SET node = NULL, away_at = :now, queued = NULL, heard_at = :heard
        WHERE id = :id AND epoch = :epoch RETURNING id""",
        id=player_id,
        epoch=epoch,
        now=act.now,
        heard=heard_at,
    )
    if in_control:
        due = act.later(act.settings.away_seconds)
        await act.db.run(f"{_AWAY_FROM_RACES} AND player_id = :id", id=player_id, due=due)
        if room := await rooms.room_of(act, player_id):
            await rooms.settle(act, room)


async def depart_all(act: Act, node_id: str, last_seen_at: int) -> None:
    """A node has stopped, or is taken to have. Its players may come back; it may never act for them again."""
    # Players first: that takes their rows, so one who is arriving on another node is either left out or waits.
    players = await act.db.column(
        """UPDATE players SET epoch = epoch + 1, node = NULL, away_at = :now, queued = NULL, heard_at = :heard
        WHERE node = :node RETURNING id""",
        node=node_id,
        now=act.now,
        heard=last_seen_at - round(3000 * act.settings.ping_seconds),
    )
    await act.db.run("UPDATE runs SET epoch = 0 WHERE outcome IS NULL AND player_id IN :ids", ids=players)
    await act.db.run(f"{_AWAY_FROM_RACES} AND player_id IN :ids", ids=players, due=act.later(act.settings.away_seconds))


async def _closed_since(db: Db, player_id: str, heard_at: int) -> list[str]:
    return await db.column(
        """SELECT id FROM contests WHERE closed_at >= :heard AND id IN
        (SELECT contest_id FROM runs WHERE player_id = :player ORDER BY id DESC LIMIT :recent) ORDER BY closed_at""",
        player=player_id,
        heard=heard_at,
        recent=RECENT_RUNS,
    )
