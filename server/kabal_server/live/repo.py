"""The SQL of presence: which node holds each player, and what being away does to their run."""

from typing import Final, NamedTuple, cast

from kabal_server.contests.contest import Contest
from kabal_server.contests.repo import LIVE, LIVE_RUN_OF_PLAYER, kind_of_live_run
from kabal_server.core.database import Db

RECENT_RUNS: Final = 100
"""How far back to look for results that a player has missed."""
_SAVED_WINS: Final = "SELECT run_id FROM journal WHERE home = 52"
_ROOM: Final = "(SELECT code FROM seats WHERE player_id = :id) AS room"
_ARRIVED: Final = f"id, name, bot, epoch, heard_at, banned, {_ROOM}"


class Arrived(NamedTuple):
    id: str
    name: str
    bot: bool
    epoch: int
    heard_at: int
    banned: bool
    room: str | None


class Departed(NamedTuple):
    id: str
    room: str | None
    playing: str | None
    """The kind of their live run."""


class Control(NamedTuple):
    """Which of a player's sessions may act."""

    epoch: int
    node: str | None
    banned: bool


class Whereabouts(NamedTuple):
    player_id: str
    epoch: int
    node: str | None
    banned: bool
    run_id: str | None
    limit_at: int


class Activity(NamedTuple):
    """What a player has under way."""

    player_id: str
    node: str | None
    banned: bool
    queued: str | None
    room: str | None
    kind: str | None
    """Of their live run."""
    game: str | None
    """Of their live run."""
    room_game: str | None


class LatestRun(NamedTuple):
    id: str
    kind: str
    outcome: str | None
    starts_at: int
    due_at: int
    ms: int | None


class ClaimedRun(NamedTuple):
    id: str
    contest_id: str
    kind: str
    due_at: int


# A place in a queue lasts only as long as its session, so each of these changes of session clears `queued`.


async def arrive(db: Db, player_id: str, node_id: str) -> Arrived:
    return await db.only(
        Arrived,
        f"""UPDATE players SET epoch = epoch + 1, node = :node, away_at = NULL, queued = NULL WHERE id = :id
        RETURNING {_ARRIVED}""",
        id=player_id,
        node=node_id,
    )


async def depart(db: Db, player_id: str, epoch: int, heard_at: int, now: int) -> Departed | None:
    """None if a later session has taken over."""
    return await db.row(
        Departed,
        f"""UPDATE players SET node = NULL, away_at = :now, queued = NULL, heard_at = :heard
        WHERE id = :id AND epoch = :epoch RETURNING id, {_ROOM}, {kind_of_live_run(":id")} AS playing""",
        id=player_id,
        epoch=epoch,
        now=now,
        heard=heard_at,
    )


async def depart_from_node(db: Db, node_id: str, away_at: int, heard_at: int) -> list[str]:
    # Players first: that takes their rows, so one who is arriving on another node is either left out or waits.
    players = await db.column(
        """UPDATE players SET epoch = epoch + 1, node = NULL, away_at = :away, queued = NULL, heard_at = :heard
        WHERE node = :node RETURNING id""",
        node=node_id,
        away=away_at,
        heard=heard_at,
    )
    await db.run("UPDATE runs SET epoch = 0 WHERE outcome IS NULL AND player_id IN :ids", ids=players)
    return players


async def leave_queue(db: Db, player_id: str) -> None:
    await db.run("UPDATE players SET queued = NULL WHERE id = :id AND queued IS NOT NULL", id=player_id)


async def take_control_away(db: Db, player_id: str, now: int) -> int:
    """Returns the player's new epoch, which no session has."""
    taken = "UPDATE players SET epoch = epoch + 1, node = NULL, away_at = :now WHERE id = :id RETURNING epoch"
    return int(await db.value(taken, id=player_id, now=now))


async def control_of(db: Db, player_id: str) -> Control:
    return await db.only(Control, "SELECT epoch, node, banned FROM players WHERE id = :id", id=player_id)


async def whereabouts_of(db: Db, players: list[str]) -> list[Whereabouts]:
    return await db.rows(
        Whereabouts,
        """SELECT players.id AS player_id, players.epoch, players.node, players.banned, runs.id AS run_id, runs.limit_at
        FROM players LEFT JOIN runs ON runs.player_id = players.id AND runs.outcome IS NULL
        WHERE players.id IN :players""",
        players=players,
    )


async def activities_of(db: Db, players: list[str]) -> list[Activity]:
    return await db.rows(
        Activity,
        """SELECT players.id AS player_id, players.node, players.banned, players.queued, seats.code AS room,
            contests.kind, contests.game, (SELECT game FROM rooms WHERE rooms.code = seats.code) AS room_game
        FROM players LEFT JOIN seats ON seats.player_id = players.id
        LEFT JOIN runs ON runs.player_id = players.id AND runs.outcome IS NULL
        LEFT JOIN contests ON contests.id = runs.contest_id WHERE players.id IN :players""",
        players=players,
    )


async def player_by_id(db: Db, player_id: str) -> Arrived:
    """Unlike `arrive`, it changes nothing."""
    return await db.only(Arrived, f"SELECT {_ARRIVED} FROM players WHERE id = :id", id=player_id)


async def latest_run(db: Db, player_id: str) -> LatestRun | None:
    return await db.row(
        LatestRun,
        """SELECT runs.id, contests.kind, runs.outcome, runs.starts_at, runs.due_at, runs.ms
        FROM runs JOIN contests ON contests.id = runs.contest_id
        WHERE runs.player_id = :player ORDER BY runs.id DESC LIMIT 1""",
        player=player_id,
    )


async def banned_but_present(db: Db, most: int) -> list[str]:
    """Those who are connected, or have a live run or a seat."""
    # With `node IS NOT NULL` or with EXISTS, the database may go through all who are present.
    return await db.column(
        """SELECT id FROM players WHERE banned AND coalesce(node,
            (SELECT runs.id FROM runs WHERE runs.player_id = players.id AND outcome IS NULL),
            (SELECT code FROM seats WHERE seats.player_id = players.id), '') <> '' LIMIT :most""",
        most=most,
    )


async def claim_run(db: Db, player_id: str, epoch: int, now: int) -> ClaimedRun | None:
    """Give the live run to a new session. Unless it is overdue or stopped, it has its whole time again."""
    return await db.row(
        ClaimedRun,
        f"""UPDATE runs SET epoch = CASE WHEN stopped_as IS NULL THEN :epoch ELSE epoch END,
            due_at = CASE WHEN stopped_as IS NULL AND due_at > :now THEN limit_at ELSE due_at END
        WHERE id = (SELECT id FROM runs WHERE {LIVE_RUN_OF_PLAYER}) AND {LIVE}
        RETURNING id, contest_id, (SELECT kind FROM contests WHERE contests.id = runs.contest_id) AS kind, due_at""",
        player=player_id,
        epoch=epoch,
        now=now,
    )


async def bring_due_forward(db: Db, players: list[str], kinds: list[str], due_at: int) -> None:
    await db.run(
        """UPDATE runs SET due_at = :due WHERE outcome IS NULL AND due_at > :due AND player_id IN :players
        AND (SELECT kind FROM contests WHERE contests.id = runs.contest_id) IN :kinds""",
        players=players,
        kinds=kinds,
        due=due_at,
    )


async def due_runs(db: Db, node_id: str, now: int, overdue_at: int, most: int) -> list[str]:
    """Those of this node's players and of nobody's; and other nodes' too, once they are overdue."""
    return await db.column(
        """SELECT runs.id FROM runs JOIN players ON players.id = runs.player_id
        WHERE runs.outcome IS NULL AND runs.due_at <= :now
            AND (coalesce(players.node, :own) = :own OR runs.due_at <= :overdue)
        ORDER BY runs.due_at LIMIT :most""",
        own=node_id,
        now=now,
        overdue=overdue_at,
        most=most,
    )


async def make_saved_wins_due(db: Db, now: int) -> None:
    await db.run(f"UPDATE runs SET due_at = :now WHERE due_at > :now AND id IN ({_SAVED_WINS})", now=now)


async def mark_interrupted(db: Db, node_id: str, *, everyone: bool) -> None:
    await db.run(
        f"""UPDATE runs SET interrupted = TRUE WHERE outcome IS NULL AND stopped_as IS NULL AND NOT interrupted
        AND id NOT IN ({_SAVED_WINS}) AND (:everyone OR EXISTS
        (SELECT 1 FROM players WHERE players.id = runs.player_id AND coalesce(players.node, :own) = :own))""",
        everyone=everyone,
        own=node_id,
    )


async def closed_since(db: Db, player_id: str, play_time: int) -> list[str]:
    """The player's contests that have closed since then."""
    return await db.column(
        """SELECT id FROM contests WHERE closed_at >= :since AND id IN
        (SELECT contest_id FROM runs WHERE player_id = :player ORDER BY id DESC LIMIT :recent) ORDER BY closed_at""",
        player=player_id,
        since=play_time,
        recent=RECENT_RUNS,
    )


async def past_daily_of(db: Db, contest: Contest) -> str | None:
    """The date of the daily whose deal an unranked contest has."""
    found = "SELECT day FROM contests WHERE seed = :seed AND day IS NOT NULL AND closed_wall <= :wall LIMIT 1"
    return cast(str | None, await db.value(found, seed=contest.seed, wall=contest.created_wall))
