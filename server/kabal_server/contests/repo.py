"""The SQL of contests, their runs and their moves."""

import json
from dataclasses import fields
from typing import Any, Final, NamedTuple

from pydantic_core import from_json, to_json

from kabal_engine.standings import NO_CARDS
from kabal_protocol.messages import Finished
from kabal_protocol.parts import Entrant, Finish, Ghost, RatingChange, Standing
from kabal_server.core.database import Db, columns_of
from kabal_server.core.tasks import with_pauses

from .contest import ENDING_COLUMNS, Contest, Lineup, LoggedMove, Participant, Run, ScoredRun
from .ghosts import thinned

_CONTEST_COLUMNS: Final = [field.name for field in fields(Contest)]
CONTESTS: Final = f"SELECT {columns_of(Contest)} FROM contests"
_RUN_COLUMNS: Final = [field.name for field in fields(Run)]
_NEW_RUN: Final = ("id", "contest_id", "player_id", "epoch", "created_wall", "starts_at", "limit_at", "due_at", "day")
_RUNS: Final = f"SELECT {columns_of(Run)} FROM runs"
# Given a plain `outcome IS NULL`, PostgreSQL may go through the whole of any index of live runs that it last saw empty.
LIVE: Final = "coalesce(outcome, '') = ''"
"""For a run that is found by its id."""
LIVE_RUN_OF_PLAYER: Final = "player_id BETWEEN :player AND :player AND outcome IS NULL ORDER BY player_id"
"""Only the index by player gives this order."""
FINISH_COLUMNS: Final = f"""runs.contest_id AS contest, runs.id AS run, runs.player_id AS player, players.name,
    players.bot, runs.outcome, runs.ms, runs.moves, runs.foundation, runs.foundation_ms, runs.status, runs.reason,
    runs.rank, runs.rating_before, runs.rating_after, runs.provisional,
    runs.foundation > 0 AND runs.score = {NO_CARDS} AS only_free_cards"""
FINISHES: Final = f"SELECT {FINISH_COLUMNS} FROM runs JOIN players ON players.id = runs.player_id"
"""Its rows make a `Finish`, or through `standing_of` a `Standing`."""
_PROGRESS: Final = """coalesce(runs.foundation, latest.home, 0) AS foundation,
        coalesce(runs.moves, latest.seq, 0) AS moves
    FROM runs JOIN players ON players.id = runs.player_id LEFT JOIN journal latest ON latest.run_id = runs.id
        AND latest.seq = (SELECT max(journal.seq) FROM journal WHERE journal.run_id = runs.id)"""
_LINEUP: Final = f"""SELECT contests.{", contests.".join(_CONTEST_COLUMNS)}, runs.{", runs.".join(_RUN_COLUMNS)},
        players.name, players.bot, players.epoch, {_PROGRESS}
    JOIN contests ON contests.id = runs.contest_id
    WHERE runs.id IN (SELECT :id UNION ALL SELECT id FROM runs WHERE contest_id = (
        SELECT id FROM contests WHERE id = (SELECT contest_id FROM runs WHERE id = :id) AND kind IN :listing
    )) ORDER BY runs.player_id"""


class Owners(NamedTuple):
    id: str
    """The run's."""
    player_id: str
    contest_id: str


class Entry(NamedTuple):
    """A player's run in a contest, in brief."""

    id: str
    player_id: str
    outcome: str | None


class Occupation(NamedTuple):
    """What a player would have to give up to start something else."""

    id: str
    name: str
    bot: bool
    epoch: int
    away: bool
    queued: str | None
    seated: bool
    playing: str | None
    """The kind of their live run."""


def kind_of_live_run(player: str) -> str:
    """A subquery, given the SQL for the player's id."""
    return f"""(SELECT (SELECT kind FROM contests WHERE contests.id = runs.contest_id)
        FROM runs WHERE {LIVE_RUN_OF_PLAYER.replace(":player", player)})"""


def rating_change(rating_before: int, rating_after: int | None, provisional: bool, **_: Any) -> RatingChange | None:
    if rating_after is None:
        return None
    return RatingChange(before=rating_before, after=rating_after, provisional=provisional)


def standing_of(rank: int | None, **columns: Any) -> Standing:
    return Standing(**columns, rank=rank or 0, rating=rating_change(**columns))


async def add_contest(db: Db, contest: Contest) -> None:
    await db.insert("contests", **{name: getattr(contest, name) for name in _CONTEST_COLUMNS})


async def find_contest(db: Db, contest_id: str) -> Contest | None:
    return await db.row(Contest, f"{CONTESTS} WHERE id = :id", id=contest_id)


async def contest_by_id(db: Db, contest_id: str) -> Contest:
    return await db.only(Contest, f"{CONTESTS} WHERE id = :id", id=contest_id)


async def mark_closed(db: Db, contest_id: str, wall: int, now: int) -> None:
    await db.run(
        "UPDATE contests SET closed_wall = :wall, closed_at = :now WHERE id = :id", id=contest_id, wall=wall, now=now
    )


async def due_to_close(db: Db, wall: int, most: int) -> list[str]:
    return await db.column(
        """SELECT id FROM contests WHERE closed_wall IS NULL AND closes_wall <= :wall AND NOT EXISTS
        (SELECT 1 FROM runs WHERE contest_id = contests.id AND outcome IS NULL) LIMIT :most""",
        wall=wall,
        most=most,
    )


async def closed_among(db: Db, contest_ids: list[str]) -> set[str]:
    return set(await db.column("SELECT id FROM contests WHERE id IN :ids AND closed_wall IS NOT NULL", ids=contest_ids))


async def add_runs(db: Db, contest: Contest, runs: list[Run]) -> None:
    shared = {"game": contest.game, "kind": contest.kind, "grade": contest.grade or "", "seed": contest.seed or ""}
    await db.many(
        f"""INSERT INTO runs ({", ".join(_NEW_RUN)}, contest_game, contest_kind, contest_grade, secret_deal)
        VALUES (:{", :".join(_NEW_RUN)}, :game, :kind, :grade, :seed <> '' AND NOT EXISTS
            (SELECT 1 FROM contests WHERE seed = :seed AND day IS NOT NULL AND closed_wall IS NOT NULL))""",
        [{name: getattr(run, name) for name in _NEW_RUN} | shared for run in runs],
    )


async def occupations_of(db: Db, players: list[str]) -> list[Occupation]:
    return await db.rows(
        Occupation,
        f"""SELECT id, name, bot, epoch, node IS NULL AS away, queued, {kind_of_live_run("players.id")} AS playing,
            (SELECT code FROM seats WHERE player_id = players.id) IS NOT NULL AS seated
        FROM players WHERE id IN :players ORDER BY id""",
        players=players,
    )


async def lineup_of(db: Db, run_id: str, listing_kinds: list[str]) -> Lineup | None:
    rows = await db.tuples(_LINEUP, id=run_id, listing=listing_kinds)
    run, player = len(_CONTEST_COLUMNS), len(_CONTEST_COLUMNS) + len(_RUN_COLUMNS)
    entrants = [Participant(Run(*row[run:player]), *row[player:]) for row in rows]
    own = next((it for it in entrants if it.run.id == run_id), None)
    return own and Lineup(Contest(*rows[0][:run]), own, entrants)


async def run_by_id(db: Db, run_id: str) -> Run | None:
    return await db.row(Run, f"{_RUNS} WHERE id = :id", id=run_id)


async def live_run_of(db: Db, player_id: str) -> Run | None:
    return await db.row(Run, f"{_RUNS} WHERE {LIVE_RUN_OF_PLAYER}", player=player_id)


async def run_in(db: Db, contest_id: str, player_id: str) -> Run | None:
    return await db.row(Run, f"{_RUNS} WHERE contest_id = :id AND player_id = :own", id=contest_id, own=player_id)


async def owners_of(db: Db, run_id: str) -> Owners:
    return await db.only(Owners, "SELECT id, player_id, contest_id FROM runs WHERE id = :id", id=run_id)


async def entries_in(db: Db, contest_id: str) -> list[Entry]:
    return await db.rows(Entry, "SELECT id, player_id, outcome FROM runs WHERE contest_id = :id", id=contest_id)


async def has_live_run(db: Db, contest_id: str) -> bool:
    return await db.exists("SELECT 1 FROM runs WHERE contest_id = :id AND outcome IS NULL LIMIT 1", id=contest_id)


async def start_of(db: Db, contest_id: str) -> int:
    """For a contest whose runs all start at once."""
    return int(await db.value("SELECT starts_at FROM runs WHERE contest_id = :id LIMIT 1", id=contest_id))


async def connected_players_in(db: Db, contest_id: str) -> list[str]:
    return await db.column(
        """SELECT id FROM players WHERE node IS NOT NULL
        AND EXISTS (SELECT 1 FROM runs WHERE contest_id = :id AND player_id = players.id)""",
        id=contest_id,
    )


async def cut_limits(db: Db, contest_id: str, limit_ms: int) -> list[str]:
    """Returns the players whose runs now have less time."""
    return await db.column(
        """UPDATE runs SET limit_at = starts_at + :ms,
            due_at = CASE WHEN due_at < starts_at + :ms THEN due_at ELSE starts_at + :ms END
        WHERE contest_id = :id AND outcome IS NULL AND limit_at > starts_at + :ms RETURNING player_id""",
        id=contest_id,
        ms=limit_ms,
    )


async def shut_journal(db: Db, run_id: str, due_by: int | None = None, player_id: str | None = None) -> Owners | None:
    """No session has epoch 0, so the journal takes no more of this run's moves.

    None if it has ended, is not due by then, or is not that player's.
    """
    due, own = "" if due_by is None else "AND due_at <= :due_by", "AND player_id || '' = :player" if player_id else ""
    shut = f"UPDATE runs SET epoch = 0 WHERE id = :id AND {LIVE} {due} {own} RETURNING id, player_id, contest_id"
    return await db.row(Owners, shut, id=run_id, due_by=due_by, player=player_id)


async def save_stop(db: Db, run: Run, due_at: int) -> None:
    stop = "UPDATE runs SET stopped_at = :at, stopped_as = :outcome, due_at = :due WHERE id = :id"
    await db.run(stop, id=run.id, at=run.stopped_at, outcome=run.stopped_as, due=due_at)


async def log_of(db: Db, run: Run) -> list[LoggedMove]:
    if run.outcome:
        packed = await db.value("SELECT moves FROM logs WHERE run_id = :id", id=run.id)
        return _unpacked(packed)
    saved = "SELECT move, ms, home FROM journal WHERE run_id = :id ORDER BY seq"
    return list(map(LoggedMove._make, await db.tuples(saved, id=run.id)))


async def logs_of(db: Db, run_ids: list[str]) -> dict[str, list[LoggedMove]]:
    """Of runs that have ended."""
    rows = await db.all("SELECT run_id, moves FROM logs WHERE run_id IN :runs", runs=run_ids)
    return {row["run_id"]: _unpacked(row["moves"]) async for row in with_pauses(rows, every=1)}


def _unpacked(moves: str) -> list[LoggedMove]:
    return list(map(LoggedMove._make, from_json(moves)))


async def never_came(db: Db, run: Run) -> bool:
    """Whether its player has been away since before the cards were dealt."""
    away = "SELECT 1 FROM players WHERE id = :id AND node IS NULL AND away_at <= :start"
    return await db.exists(away, id=run.player_id, start=run.starts_at)


async def save_ending(db: Db, run: Run) -> None:
    await db.run(
        f"""UPDATE runs SET {", ".join(f"{name} = :{name}" for name in ENDING_COLUMNS)},
        due_at = coalesce(stopped_at, due_at), stopped_at = NULL, stopped_as = NULL WHERE id = :id""",
        id=run.id,
        **{name: getattr(run, name) for name in ENDING_COLUMNS},
    )


async def pack_log(db: Db, run_id: str, log: list[LoggedMove], track: list[tuple[int, int]] | None) -> None:
    """Move an ended run's moves from the journal into one row."""
    packed = to_json(list(map(tuple, log))).decode()  # Plain tuples are five times as quick.
    await db.insert("logs", run_id=run_id, moves=packed, track=None if track is None else json.dumps(track))
    if log:
        await db.run("DELETE FROM journal WHERE run_id = :id", id=run_id)


async def set_status(db: Db, run_id: str, status: str, reason: str | None) -> None:
    """A run that is held again begins a new hold."""
    ruled = "UPDATE runs SET status = :status, reason = :reason, hold_ends_wall = NULL WHERE id = :id"
    await db.run(ruled, id=run_id, status=status, reason=reason)


async def scored_runs_in(db: Db, contest_id: str) -> list[ScoredRun]:
    """Of a contest whose runs have all ended."""
    return await db.rows(
        ScoredRun, f"SELECT {columns_of(ScoredRun)} FROM runs WHERE contest_id = :id ORDER BY player_id", id=contest_id
    )


async def has_stored_ranks(db: Db, contest_id: str) -> bool:
    """True once a contest has closed, if its kind is ranked at the close."""
    return await db.value("SELECT rank FROM runs WHERE contest_id = :id LIMIT 1", id=contest_id) is not None


async def set_ranks(db: Db, ranks: dict[str, int]) -> None:
    await db.many("UPDATE runs SET rank = :rank WHERE id = :id", [{"id": it, "rank": ranks[it]} for it in ranks])


async def finish_of(db: Db, run_id: str) -> Finished:
    return await db.only(Finished, f"{FINISHES} WHERE runs.id = :id", id=run_id)


async def finish_if_ended(db: Db, run_id: str) -> Finished | None:
    return await db.row(Finished, f"{FINISHES} WHERE runs.id = :id AND runs.outcome IS NOT NULL", id=run_id)


async def held_finishes(db: Db) -> list[Finish]:
    return await db.rows(Finish, f"{FINISHES} WHERE runs.status = 'held' ORDER BY runs.id")


async def finishes_in(db: Db, contest_id: str, after_player: str, most: int) -> list[Finish]:
    return await db.rows(
        Finish,
        f"{FINISHES} WHERE runs.contest_id = :id AND runs.player_id > :after ORDER BY runs.player_id LIMIT :most",
        id=contest_id,
        after=after_player,
        most=most,
    )


async def standings_in(db: Db, contest_id: str) -> list[Standing]:
    """Of the runs that have ended, not yet in order."""
    return await db.rows(
        standing_of,
        f"{FINISHES} WHERE runs.contest_id = :id AND runs.outcome IS NOT NULL ORDER BY runs.player_id",
        id=contest_id,
    )


async def best_standings_in(db: Db, contest_id: str, most: int) -> list[Standing]:
    return await db.rows(
        standing_of,
        f"""{FINISHES} WHERE runs.contest_id = :id AND runs.outcome IS NOT NULL
        ORDER BY runs.status = 'struck', runs.score, runs.player_id LIMIT :most""",
        id=contest_id,
        most=most,
    )


async def standings_of_players(db: Db, contest_id: str, players: list[str]) -> list[Standing]:
    theirs = f"{FINISHES} WHERE runs.contest_id = :id AND runs.player_id IN :players AND runs.outcome IS NOT NULL"
    return await db.rows(standing_of, theirs, id=contest_id, players=players)


async def standings_of_runs(db: Db, run_ids: list[str]) -> list[Standing]:
    return await db.rows(standing_of, f"{FINISHES} WHERE runs.id IN :ids ORDER BY runs.player_id", ids=run_ids)


async def entrants_of(db: Db, contest_id: str) -> list[Entrant]:
    listed = f"SELECT players.id, players.name, players.bot, runs.outcome, runs.status, {_PROGRESS}"
    return await db.rows(Entrant, f"{listed} WHERE runs.contest_id = :id ORDER BY players.id", id=contest_id)


async def ghosts_for(db: Db, run: Run) -> list[Ghost]:
    """Those who had finished when this run began."""
    return await db.rows(
        lambda track, **columns: Ghost(**columns, track=thinned(json.loads(track))),
        """SELECT players.id, players.name, players.bot, runs.outcome, runs.ms, logs.track FROM runs
        JOIN players ON players.id = runs.player_id JOIN logs ON logs.run_id = runs.id
        WHERE runs.contest_id = :contest AND runs.id <> :run AND runs.starts_at + runs.ms <= :start
            AND runs.status = 'ok'
        ORDER BY runs.score""",
        contest=run.contest_id,
        run=run.id,
        start=run.starts_at,
    )
