"""Reading leaderboards.

A page is found by the key of a neighbouring entry and not by an offset, and is read from one snapshot. So
pages neither skip nor repeat a player when others' finishes arrive between them, and their ranks add up.
"""

import re

from kabal_engine import Refusal, find_game
from kabal_protocol.listings import BoardEntry
from kabal_protocol.messages import Leaderboard
from kabal_protocol.parts import Board
from kabal_protocol.requests import GetLeaderboard
from kabal_server.accounts.players import find_player
from kabal_server.core.database import Db
from kabal_server.core.days import monday_of

from . import repo
from .entries import board_key, rating_board
from .rating import MARKS
from .repo import TOP, ListedEntry, Place, StoredRating


async def leaderboard(db: Db, request: GetLeaderboard, today: str, max_page: int) -> Leaderboard:
    game, day = find_game(request.game).id, request.date or today
    kind: Board = "rating" if request.bots else request.board
    board = rating_board(game, bots=True) if request.bots else board_key(game, kind, day)
    rows = await _page(db, board, request, min(request.limit, max_page))
    places = [Place(row.score, row.player) for row in rows]
    better, tied_above, rest = await repo.counts_around(db, board, places[0] if places else TOP)
    ranks = [better + 1]
    for index in range(1, len(places)):
        ranks.append(ranks[-1] if places[index].score == places[index - 1].score else better + tied_above + index + 1)
    ratings = await repo.ratings_among(db, [row.player for row in rows], game) if kind == "rating" else {}
    return Leaderboard(
        game=game,
        board=kind,
        date={"daily": day, "week": monday_of(day)}.get(kind),
        total=better + tied_above + rest,
        entries=[_entry(kind, rank, row, ratings) for rank, row in zip(ranks, rows, strict=False)],
        before=_cursor(places[0]) if places and better + tied_above else None,
        after=_cursor(places[-1]) if places and rest > len(places) else None,
        marks={level: mark.shown for level, mark in MARKS.items()} if request.bots else {},
    )


async def rank_on(db: Db, board: str, player_id: str) -> int | None:
    own = await repo.place_of(db, board, player_id)
    return None if own is None else 1 + await repo.count_better(db, board, own)


async def top_runs(db: Db, board: str, most: int) -> list[str]:
    return [row.run for row in await repo.entries_beside(db, board, ">", TOP, most) if row.run]


async def _page(db: Db, board: str, request: GetLeaderboard, limit: int) -> list[ListedEntry]:
    if request.before:
        return await repo.entries_beside(db, board, "<", _read_cursor(request.before), limit)
    if request.after:
        return await repo.entries_beside(db, board, ">", _read_cursor(request.after), limit)
    if request.around and (own := await repo.place_of(db, board, (await find_player(db, request.around)).id)):
        above = await repo.entries_beside(db, board, "<", own, limit - 1)
        below = await repo.entries_beside(db, board, ">=", own, limit)
        kept = min(len(above), max(limit // 2, limit - len(below)))
        return [*above[len(above) - kept :], *below][:limit]
    return await repo.entries_beside(db, board, ">", TOP, limit)


def _cursor(place: Place) -> str:
    return f"{place.score}.{place.player}"


def _read_cursor(text: str) -> Place:
    if not (match := re.fullmatch(r"(-?[0-9]{1,19})\.([0-9a-z]+)", text)) or abs(int(match[1])) >= 2**63:
        raise Refusal.of("malformed_message.page")
    return Place(int(match[1]), match[2])


def _entry(board: Board, rank: int, row: ListedEntry, ratings: dict[str, StoredRating]) -> BoardEntry:
    entry = BoardEntry(rank=rank, **row._asdict())
    if board == "rating":
        entry.rating = -row.score
        entry.provisional = row.player in ratings and ratings[row.player].rating.provisional
    elif board == "streak":
        entry.streak = -row.score
    return entry
