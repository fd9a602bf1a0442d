"""The SQL of leaderboards and ratings."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Final, Literal, NamedTuple, TypeAlias

from kabal_protocol.parts import Level, Outcome
from kabal_server.contests.contest import ScoredRun
from kabal_server.core.database import Db

from .rating import Rating

Direction: TypeAlias = Literal["<", ">", ">="]

_BOARD_RUNS: Final = """
    SELECT runs.id, runs.player_id, contests.game, runs.day, runs.created_wall, runs.outcome, runs.score,
           runs.interrupted, players.banned OR players.deleted AS gone
    FROM runs JOIN contests ON contests.id = runs.contest_id JOIN players ON players.id = runs.player_id
    WHERE runs.outcome IS NOT NULL AND runs.status = 'ok' AND NOT players.bot
        AND (runs.day IS NOT NULL OR (contests.sets_records AND runs.outcome = 'won'))"""
_DAYS_PLAYED: Final = "SELECT day FROM runs WHERE player_id = :player AND day IS NOT NULL AND contest_game = :game"
_SAVE_ENTRY: Final = """
    INSERT INTO entries (board, player_id, score, run_id) VALUES (:board, :player_id, :score, :run_id)
    ON CONFLICT (board, player_id) DO UPDATE SET score = :score, run_id = :run_id"""
_COUNT: Final = "SELECT count(*) FROM entries WHERE board = :board"
_ENTRIES: Final = "SELECT board, player_id, score, run_id FROM entries"
_LATEST_RATED: Final = """(SELECT contest_id, score, rating_after FROM runs
        WHERE player_id = :player ORDER BY id DESC LIMIT :latest) mine
    JOIN runs theirs ON theirs.contest_id = mine.contest_id WHERE mine.rating_after IS NOT NULL"""
_RATINGS: Final = "SELECT ratings.player_id, ratings.game, ratings.mu, ratings.sigma, ratings.turn FROM ratings"


class Entry(NamedTuple):
    board: str
    player_id: str
    score: int
    """Lower is better."""
    run_id: str | None = None


class Place(NamedTuple):
    """A point in a board's order. Ties are broken by the player's id, which never changes."""

    score: int
    player: str


TOP: Final = Place(-(2**62), "")


class ListedEntry(NamedTuple):
    score: int
    player: str
    name: str
    run: str | None
    outcome: Outcome | None
    ms: int | None
    moves: int | None
    foundation: int | None


class BoardRun(NamedTuple):
    """An ended run that may earn a place on a board."""

    id: str
    player_id: str
    game: str
    day: str | None
    created_wall: int
    outcome: Outcome
    score: int
    interrupted: bool
    gone: bool
    """Whether its player is banned or deleted."""


class StoredRating(NamedTuple):
    player_id: str
    game: str
    mu: float
    sigma: float
    turn: int
    """That of the last duel that moved it. A game's rated duels are numbered in the order in which they closed."""

    @property
    def rating(self) -> Rating:
        return Rating(self.mu, self.sigma)


class Change(NamedTuple):
    """The rating that this run's player brought to a duel, and what they were shown of it, unless it was void."""

    id: str
    prior_mu: float | None
    prior_sigma: float | None
    prior_turn: int | None
    """0 if they had no rating. None if the duel closed before these were kept."""
    rating_before: int | None = None
    rating_after: int | None = None
    provisional: bool | None = None


@dataclass(frozen=True, slots=True)
class RatedRun(ScoredRun):
    contest_id: str
    turn: int
    change: Change


def _rated_run(id: str, **columns: Any) -> RatedRun:
    change = Change(id, *map(columns.pop, Change._fields[1:]))
    return RatedRun(id, **columns, change=change)


class Recount(NamedTuple):
    wanted: int = 0
    """How often one has been asked for."""
    since_turn: int = 0


async def board_run(db: Db, run_id: str) -> BoardRun | None:
    return await db.row(BoardRun, f"{_BOARD_RUNS} AND runs.id = :id", id=run_id)


async def board_runs_of(db: Db, player_id: str) -> list[BoardRun]:
    return await db.rows(BoardRun, f"{_BOARD_RUNS} AND runs.player_id = :id ORDER BY runs.id", id=player_id)


async def days_won(db: Db, player_id: str, game: str) -> list[str]:
    return await db.column(
        f"{_DAYS_PLAYED} AND runs.outcome = 'won' AND runs.status = 'ok'", player=player_id, game=game
    )


async def lost_daily(db: Db, player_id: str, game: str, day: str) -> bool:
    """A held win may yet be cleared, so it is not lost."""
    lost = f"{_DAYS_PLAYED} AND runs.day = :day AND (runs.outcome <> 'won' OR runs.status = 'struck')"
    return await db.exists(lost, player=player_id, game=game, day=day)


async def listed_among(db: Db, players: list[str]) -> dict[str, bool]:
    """Whether each is a bot."""
    rows = await db.all("SELECT id, bot FROM players WHERE id IN :ids AND NOT (banned OR deleted)", ids=players)
    return {row["id"]: bool(row["bot"]) for row in rows}


async def house_levels(db: Db, among: list[str] | None = None) -> dict[str, Level]:
    house = "SELECT id, house FROM players WHERE house IS NOT NULL"
    rows = await (db.all(house) if among is None else db.all(f"{house} AND id IN :ids", ids=among))
    return {row["id"]: row["house"] for row in rows}


async def save_entries(db: Db, entries: Iterable[Entry]) -> None:
    await db.many(_SAVE_ENTRY, [entry._asdict() for entry in entries])


async def improve_entries(db: Db, entries: Iterable[Entry]) -> None:
    await db.many(f"{_SAVE_ENTRY} WHERE entries.score > :score", [entry._asdict() for entry in entries])


async def correct_entries(db: Db, stored: set[Entry], right: set[Entry]) -> None:
    wrong = [entry._asdict() for entry in stored - right]
    await db.many("DELETE FROM entries WHERE board = :board AND player_id = :player_id", wrong)
    await save_entries(db, right - stored)


async def entries_of(db: Db, player_id: str) -> list[Entry]:
    return await db.rows(Entry, f"{_ENTRIES} WHERE player_id = :id", id=player_id)


async def entries_among(db: Db, boards: list[str], players: list[str]) -> list[Entry]:
    return await db.rows(Entry, f"{_ENTRIES} WHERE board IN :boards AND player_id IN :ids", boards=boards, ids=players)


async def place_of(db: Db, board: str, player_id: str) -> Place | None:
    return await db.row(
        Place,
        "SELECT score, player_id AS player FROM entries WHERE board = :board AND player_id = :id",
        board=board,
        id=player_id,
    )


async def ranks_on(db: Db, board: str, players: list[str]) -> dict[str, int]:
    """In one pass over the board, however many they are."""
    rows = await db.all(
        """SELECT player_id, place FROM (SELECT player_id, rank() OVER (ORDER BY score) AS place FROM entries
            WHERE board = :board) ranked WHERE player_id IN :players""",
        board=board,
        players=players,
    )
    return {row["player_id"]: row["place"] for row in rows}


async def time_on(db: Db, board: str, player_id: str) -> int | None:
    ms: int | None = await db.value(
        """SELECT runs.ms FROM entries JOIN runs ON runs.id = entries.run_id
        WHERE entries.board = :board AND entries.player_id = :id""",
        board=board,
        id=player_id,
    )
    return ms


async def entries_beside(db: Db, board: str, direction: Direction, start: Place, most: int) -> list[ListedEntry]:
    """Best first, whichever way they lie."""
    order = "DESC" if direction == "<" else "ASC"
    return await db.rows(
        ListedEntry,
        f"""SELECT page.score, page.player_id AS player, players.name, page.run_id AS run, runs.outcome,
            runs.foundation_ms AS ms, runs.moves, runs.foundation
        FROM (SELECT score, player_id, run_id FROM entries
              WHERE board = :board AND (score, player_id) {direction} (:score, :player)
              ORDER BY score {order}, player_id {order} LIMIT :most) page
        JOIN players ON players.id = page.player_id LEFT JOIN runs ON runs.id = page.run_id
        ORDER BY page.score, page.player_id""",
        board=board,
        most=most,
        **start._asdict(),
    )


async def count_better(db: Db, board: str, place: Place) -> int:
    return int(await db.value(f"{_COUNT} AND score < :score", board=board, score=place.score))


async def size_of(db: Db, board: str) -> int:
    return int(await db.value(_COUNT, board=board))


async def counts_around(db: Db, board: str, place: Place) -> Sequence[int]:
    """Those who are better, those who are tied but above it, and the rest. It makes one pass over the index."""
    counts = f"""SELECT ({_COUNT} AND score < :score), ({_COUNT} AND score = :score AND player_id < :player),
        ({_COUNT} AND score = :score AND player_id >= :player) + ({_COUNT} AND score > :score)"""
    return (await db.tuples(counts, board=board, **place._asdict()))[0]


async def ratings_among(db: Db, players: list[str], game: str) -> dict[str, StoredRating]:
    rows = await db.rows(StoredRating, f"{_RATINGS} WHERE player_id IN :ids AND game = :game", ids=players, game=game)
    return {row.player_id: row for row in rows}


async def ratings_in(db: Db, game: str) -> dict[str, StoredRating]:
    return {row.player_id: row for row in await db.rows(StoredRating, f"{_RATINGS} WHERE game = :game", game=game)}


async def ratings_of(db: Db, player_id: str) -> list[StoredRating]:
    return await db.rows(StoredRating, f"{_RATINGS} WHERE player_id = :id", id=player_id)


async def save_ratings(db: Db, ratings: Iterable[StoredRating]) -> None:
    await db.many(
        """INSERT INTO ratings (player_id, game, mu, sigma, turn) VALUES (:player_id, :game, :mu, :sigma, :turn)
        ON CONFLICT (player_id, game) DO UPDATE SET mu = :mu, sigma = :sigma, turn = :turn""",
        [rating._asdict() for rating in ratings],
    )


async def delete_ratings(db: Db, players: list[str], game: str) -> None:
    await db.run("DELETE FROM ratings WHERE player_id IN :ids AND game = :game", ids=players, game=game)


async def save_changes(db: Db, changes: Sequence[Change]) -> None:
    await db.many(
        """UPDATE runs SET rating_before = :rating_before, rating_after = :rating_after, provisional = :provisional,
            prior_mu = :prior_mu, prior_sigma = :prior_sigma, prior_turn = :prior_turn WHERE id = :id""",
        [change._asdict() for change in changes],
    )


async def take_turn(db: Db, contest_id: str, game: str) -> int:
    """The game's ratings must be locked."""
    following = "SELECT coalesce(max(turn), 0) + 1 FROM contests WHERE rated AND game = :game"
    taken = f"UPDATE contests SET turn = ({following}) WHERE id = :id RETURNING turn"
    return int(await db.value(taken, id=contest_id, game=game))


async def count_rated_duels(db: Db, one: str, other: str, first_run_id: str) -> int:
    counted = await db.value(
        """SELECT count(*) FROM runs mine JOIN contests ON contests.id = mine.contest_id
        JOIN runs theirs ON theirs.contest_id = mine.contest_id AND theirs.player_id = :other
        WHERE mine.player_id = :one AND mine.id >= :first AND contests.rated""",
        one=one,
        other=other,
        first=first_run_id,
    )
    return int(counted)


async def lead_over(db: Db, player_id: str, rival_id: str, latest: int) -> int:
    """Rated wins over a rival less rated losses to them, in so many of the player's latest runs."""
    lead = f"""SELECT sum(CASE WHEN mine.score < theirs.score THEN 1 WHEN mine.score > theirs.score THEN -1 ELSE 0 END)
        FROM {_LATEST_RATED} AND theirs.player_id = :rival"""
    return int(await db.value(lead, player=player_id, rival=rival_id, latest=latest) or 0)


async def count_rated_rivals(db: Db, player_id: str, latest: int) -> int:
    rivals = f"SELECT count(DISTINCT theirs.player_id) FROM {_LATEST_RATED} AND theirs.player_id <> :player"
    return int(await db.value(rivals, player=player_id, latest=latest))


async def rated_duels_after(db: Db, game: str, turn: int, contest_id: str, most: int) -> list[str]:
    return await db.column(
        """SELECT id FROM contests WHERE rated AND game = :game AND (turn, id) > (:turn, :id)
        ORDER BY turn, id LIMIT :most""",
        game=game,
        turn=turn,
        id=contest_id,
        most=most,
    )


async def rated_runs_in(db: Db, contest_ids: list[str]) -> list[RatedRun]:
    """In the order in which they are rated."""
    return await db.rows(
        _rated_run,
        """SELECT runs.id, player_id, moves, foundation, foundation_ms, score, status, contest_id, turn,
            prior_mu, prior_sigma, prior_turn, rating_before, rating_after, provisional
        FROM contests JOIN runs ON runs.contest_id = contests.id WHERE contests.id IN :ids
        ORDER BY turn, contests.id, player_id""",
        ids=contest_ids,
    )


async def want_recount(db: Db, game: str, since_turn: int) -> None:
    await db.lock(f"ratings {game}")
    await db.run(
        """INSERT INTO recounts (game, wanted, done, since_turn) VALUES (:game, 1, 0, :turn)
        ON CONFLICT (game) DO UPDATE SET wanted = recounts.wanted + 1, since_turn = CASE WHEN
        recounts.done < recounts.wanted AND recounts.since_turn < :turn THEN recounts.since_turn ELSE :turn END""",
        game=game,
        turn=since_turn,
    )


async def recount_of(db: Db, game: str) -> Recount:
    return await db.row(Recount, "SELECT wanted, since_turn FROM recounts WHERE game = :game", game=game) or Recount()


async def finish_recount(db: Db, game: str) -> None:
    await db.run("UPDATE recounts SET done = wanted WHERE game = :game", game=game)


async def games_to_recount(db: Db) -> list[str]:
    return await db.column("SELECT game FROM recounts WHERE done < wanted ORDER BY game")
