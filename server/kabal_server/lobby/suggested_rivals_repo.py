"""The SQL that finds a bot of a player's level, and a past win for them to race."""

from typing import Final, Literal, NamedTuple, cast

from kabal_engine import Score
from kabal_engine.card import PACK
from kabal_protocol.lobby.parts import PastWin
from kabal_protocol.parts import Level
from kabal_server.core.database import Db

from .repo import with_player

_WINS: Final = """runs.id AS run, runs.ms, players.id, players.name, players.bot FROM runs
    JOIN contests ON contests.id = runs.contest_id JOIN players ON players.id = runs.player_id"""
_MAY_BE_RACED: Final = """runs.outcome = 'won' AND runs.status = 'ok' AND contests.game = :game
    AND contests.closed_wall IS NOT NULL AND (contests.sets_records OR contests.day IS NOT NULL)
    AND NOT (players.banned OR players.deleted OR players.bot) AND players.id <> :player
    AND NOT EXISTS (SELECT 1 FROM blocks WHERE blocks.player_id = :player AND blocks.blocked_id = players.id)"""
_LATEST_RUNS: Final = "(SELECT id, contest_id, rank FROM runs WHERE player_id = :player ORDER BY id DESC LIMIT :most)"


class BotRace(NamedTuple):
    level: Level
    beaten: bool


async def latest_bot_race(db: Db, player_id: str, game: str, among: int) -> BotRace | None:
    """Among so many of the player's latest runs."""
    return await db.row(
        BotRace,
        f"""SELECT players.house AS level, own.rank < theirs.rank AS beaten FROM {_LATEST_RUNS} own
        JOIN contests ON contests.id = own.contest_id JOIN runs theirs ON theirs.contest_id = own.contest_id
        JOIN players ON players.id = theirs.player_id
        WHERE contests.game = :game AND players.house IS NOT NULL AND own.rank IS NOT NULL
        ORDER BY own.id DESC LIMIT 1""",
        player=player_id,
        game=game,
        most=among,
    )


async def wins_beside(
    db: Db, board: str, side: Literal["<", ">="], score: int, player_id: str, game: str, most: int
) -> list[PastWin]:
    """Those on a board that the player may race, nearest to the score first."""
    return await db.rows(
        with_player(PastWin, "player"),
        f"""SELECT {_WINS} JOIN entries ON entries.run_id = runs.id
        WHERE entries.board = :board AND entries.score {side} :score AND entries.score < :least_loss AND {_MAY_BE_RACED}
        ORDER BY entries.score {"DESC" if side == "<" else "ASC"} LIMIT :most""",
        board=board,
        score=score,
        least_loss=Score(0, len(PACK) - 1, 0).order,
        player=player_id,
        game=game,
        most=most,
    )


async def may_race(db: Db, run_id: str, player_id: str, game: str) -> bool:
    one = f"SELECT {_WINS} WHERE runs.id = :run AND {_MAY_BE_RACED}"
    return await db.exists(one, run=run_id, player=player_id, game=game)


async def wins_on_known_deals(db: Db, run_ids: list[str], player_id: str, among: int) -> list[str]:
    """Those whose deal is that of one of the player's latest runs."""
    return await db.column(
        f"""SELECT runs.id FROM runs JOIN contests ON contests.id = runs.contest_id WHERE runs.id IN :runs
        AND contests.seed IN (SELECT played.seed FROM {_LATEST_RUNS} own
            JOIN contests played ON played.id = own.contest_id)""",
        runs=run_ids,
        player=player_id,
        most=among,
    )


async def add_ghost_race(db: Db, contest_id: str, run_id: str) -> None:
    await db.run("UPDATE contests SET ghost_run_id = :run WHERE id = :id", id=contest_id, run=run_id)


async def ghost_run_of(db: Db, contest_id: str) -> str:
    return cast(str, await db.value("SELECT ghost_run_id FROM contests WHERE id = :id", id=contest_id))
