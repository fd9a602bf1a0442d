"""Reading leaderboards.

A page is found by the key of a neighbouring entry and not by an offset, and is read from one snapshot. So
pages neither skip nor repeat a player when others' finishes arrive between them, and their ranks add up.
"""

import re
from collections.abc import Sequence
from typing import Final, NamedTuple

from kabal_engine import Refusal, find_game
from kabal_protocol.listings import BoardEntry
from kabal_protocol.messages import Leaderboard
from kabal_protocol.parts import Board
from kabal_protocol.requests import GetLeaderboard
from kabal_server.accounts.players import find_player
from kabal_server.core.days import monday_of
from kabal_server.store import Db, Row

from .entries import board_key
from .rating import Rating


class Place(NamedTuple):
    """A point in a board's order. Ties are broken by the player's id, which never changes."""

    score: int
    player: str

    def __str__(self) -> str:
        return f"{self.score}.{self.player}"

    @classmethod
    def read(cls, text: str) -> "Place":
        if not (match := re.fullmatch(r"(-?[0-9]{1,19})\.([0-9a-z]+)", text)) or abs(int(match[1])) >= 2**63:
            raise Refusal("malformed_message", "'after' and 'before' take only what another page gave.")
        return cls(int(match[1]), match[2])


_TOP: Final = Place(-(2**62), "")


async def leaderboard(db: Db, request: GetLeaderboard, today: str, max_page: int) -> Leaderboard:
    game, day, limit = find_game(request.game).id, request.date or today, min(request.limit, max_page)
    board = board_key(game, request.board, day)
    if request.before:
        rows = await _walk(db, board, "<", Place.read(request.before), limit)
    elif request.after:
        rows = await _walk(db, board, ">", Place.read(request.after), limit)
    elif request.around and (own := await _place_of(db, board, (await find_player(db, request.around)).id)):
        above, below = await _walk(db, board, "<", own, limit - 1), await _walk(db, board, ">=", own, limit)
        kept = min(len(above), max(limit // 2, limit - len(below)))
        rows = [*above[len(above) - kept :], *below][:limit]
    else:
        rows = await _walk(db, board, ">", _TOP, limit)

    places = [Place(row["score"], row["player"]) for row in rows]
    better, tied_above, rest = await _counts(db, board, places[0] if places else _TOP)
    ranks = [better + 1]
    for index in range(1, len(places)):
        ranks.append(ranks[-1] if places[index].score == places[index - 1].score else better + tied_above + index + 1)
    provisional = await _provisional(db, game, places) if request.board == "rating" else set()
    return Leaderboard(
        game=game,
        board=request.board,
        date={"daily": day, "week": monday_of(day)}.get(request.board),
        total=better + tied_above + rest,
        entries=[_entry(request.board, rank, row, provisional) for rank, row in zip(ranks, rows, strict=False)],
        before=str(places[0]) if places and better + tied_above else None,
        after=str(places[-1]) if places and rest > len(places) else None,
    )


async def rank_on(db: Db, board: str, player_id: str) -> int | None:
    own = await _place_of(db, board, player_id)
    return None if own is None else 1 + await _count(db, board, "score < :score", own)


async def size_of(db: Db, board: str) -> int:
    return await _count(db, board, "score >= :score", _TOP)


async def _place_of(db: Db, board: str, player_id: str) -> Place | None:
    score = await db.value(
        "SELECT score FROM entries WHERE board = :board AND player_id = :id", board=board, id=player_id
    )
    return None if score is None else Place(score, player_id)


async def _walk(db: Db, board: str, direction: str, start: Place, limit: int) -> Sequence[Row]:
    """The entries next to a place, best first."""
    order = "DESC" if direction == "<" else "ASC"
    return await db.all(
        f"""SELECT page.score, page.player_id AS player, name, run_id AS run, outcome,
            foundation_ms AS ms, moves, foundation
        FROM (SELECT * FROM entries WHERE board = :board AND (score, player_id) {direction} (:score, :player)
              ORDER BY score {order}, player_id {order} LIMIT :limit) page
        JOIN players ON players.id = page.player_id LEFT JOIN runs ON runs.id = run_id
        ORDER BY page.score, page.player_id""",
        board=board,
        limit=limit,
        **start._asdict(),
    )


async def _counts(db: Db, board: str, first: Place) -> list[int]:
    """Those who beat a place, those above it who tie with it, and the rest: one pass over the index in all."""
    parts = ("score < :score", "score = :score AND player_id < :player", "score = :score AND player_id >= :player")
    better, tied_above, tied_below = [await _count(db, board, part, first) for part in parts]
    return [better, tied_above, tied_below + await _count(db, board, "score > :score", first)]


async def _count(db: Db, board: str, condition: str, place: Place) -> int:
    counted = f"SELECT count(*) FROM entries WHERE board = :board AND {condition}"
    return int(await db.value(counted, board=board, **place._asdict()))


async def _provisional(db: Db, game: str, places: list[Place]) -> set[str]:
    players = [place.player for place in places]
    rows = await db.all("SELECT * FROM ratings WHERE player_id IN :ids AND game = :game", ids=players, game=game)
    return {row["player_id"] for row in rows if Rating(row["mu"], row["sigma"]).provisional}


def _entry(board: Board, rank: int, row: Row, provisional: set[str]) -> BoardEntry:
    entry = BoardEntry(rank=rank, **row)
    if board == "rating":
        entry.rating, entry.provisional = -row["score"], entry.player in provisional
    elif board == "streak":
        entry.streak = -row["score"]
    return entry
