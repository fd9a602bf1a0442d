"""Leaderboards. Each holds a player's best score only, and can be rebuilt from the runs."""

from kabal_engine import Game, Score, ranked
from kabal_protocol.messages import Leaderboard
from kabal_protocol.parts import BoardEntry

from .store import Db


def fastest(game: str) -> str:
    return f"{game}/fastest"


async def offer(db: Db, board: str, player_id: str, score: int, run_id: str) -> None:
    await db.run(
        """INSERT INTO entries (board, player_id, score, run_id) VALUES (:board, :player, :score, :run)
        ON CONFLICT (board, player_id) DO UPDATE SET score = :score, run_id = :run WHERE entries.score > :score""",
        board=board,
        player=player_id,
        score=score,
        run=run_id,
    )


async def top(db: Db, game: Game, limit: int) -> Leaderboard:
    rows = await db.all(
        """SELECT entries.player_id AS player, name, run_id AS run, ms, moves
        FROM entries JOIN players ON players.id = entries.player_id JOIN runs ON runs.id = run_id
        WHERE board = :board ORDER BY entries.score, entries.player_id LIMIT :limit""",
        board=fastest(game.id),
        limit=limit,
    )
    places = ranked(rows, lambda row: Score(row["moves"], 52, row["ms"]))
    return Leaderboard(game=game.id, entries=[BoardEntry(rank=rank, **row) for rank, row in places])
