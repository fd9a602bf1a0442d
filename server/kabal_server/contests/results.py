"""Standings and results."""

from collections.abc import Sequence
from typing import Final

from kabal_engine import Score, ranked
from kabal_protocol.messages import Result
from kabal_protocol.parts import RatingChange, Standing
from kabal_server.rankings.boards import rank_on
from kabal_server.rankings.entries import board_key
from kabal_server.store import Db, Row

from .contest import Contest
from .repo import contest_by_id
from .views import FINISHES

DAILY_TOP: Final = 20


async def result_of(db: Db, contest_id: str, player_id: str | None = None) -> Result | None:
    """None until the contest has closed, for this carries the seed."""
    contest = await contest_by_id(db, contest_id)
    if not contest.closed:
        return None
    return Result(
        contest=contest.id,
        game=contest.game,
        kind=contest.kind,
        deal=contest.deal,
        seed=contest.seed,
        date=contest.day,
        standings=await standings_of(db, contest, player_id),
    )


async def standings_of(db: Db, contest: Contest, player_id: str | None = None) -> list[Standing]:
    if contest.kind != "daily":
        ended = f"{FINISHES} WHERE contest_id = :id AND outcome IS NOT NULL ORDER BY player_id"
        return _ranked(await db.all(ended, id=contest.id))
    board = board_key(contest.game, "daily", contest.day)
    top = f"""{FINISHES} WHERE runs.id IN
        (SELECT run_id FROM entries WHERE board = :board ORDER BY score, player_id LIMIT :top) ORDER BY player_id"""
    standings = _ranked(await db.all(top, board=board, top=DAILY_TOP))
    if player_id and all(it.player != player_id for it in standings) and (rank := await rank_on(db, board, player_id)):
        (own,) = await db.all(f"{FINISHES} WHERE contest_id = :id AND player_id = :own", id=contest.id, own=player_id)
        standings.append(_standing(rank, own))
    return standings


def rating_change(row: Row) -> RatingChange | None:
    if row["rating_after"] is None:
        return None
    return RatingChange(before=row["rating_before"], after=row["rating_after"], provisional=row["provisional"])


async def store_ranks(db: Db, contest_id: str) -> Sequence[Row]:
    """For a contest that has closed, other than a daily. Returns its runs."""
    runs = await db.all("SELECT * FROM runs WHERE contest_id = :id ORDER BY player_id", id=contest_id)
    ranks = [{"id": run["id"], "rank": rank} for rank, run in ranked(runs, _score)]
    await db.many("UPDATE runs SET rank = :rank WHERE id = :id", ranks)
    return runs


def _score(run: Row) -> Score:
    """A struck run comes after all the others."""
    return (
        Score(0, -1, 0) if run["status"] == "struck" else Score(run["moves"], run["foundation"], run["foundation_ms"])
    )


def _ranked(rows: Sequence[Row]) -> list[Standing]:
    return [_standing(rank, row) for rank, row in ranked(rows, _score)]


def _standing(rank: int, row: Row) -> Standing:
    return Standing(**{**row, "rank": rank, "rating": rating_change(row)})
