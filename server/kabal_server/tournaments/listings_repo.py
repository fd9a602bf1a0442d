"""The SQL of lists of tournaments, and of the feed of results."""

from typing import NamedTuple

from kabal_protocol.parts import Player
from kabal_server.contests.visibility_repo import TOURNAMENT_IS_KNOWN
from kabal_server.core.database import Db
from kabal_server.core.ids import first_id_at
from kabal_server.rankings.ratings import FRESH_MS

from .repo import COLUMNS, IN_TABLE, TOURNAMENTS, tournament_of
from .tournament import Tournament


class Part(NamedTuple):
    """A tournament in a list, with what the list's player had to do with it."""

    tournament: Tournament
    rank: int | None = None
    organiser: bool = False


async def listed_results(db: Db, before: str, most: int) -> list[Part]:
    played = f"""{TOURNAMENTS} WHERE finished_wall IS NOT NULL AND listed AND id < :before
        AND EXISTS (SELECT 1 FROM tournament_members members WHERE members.tournament = tournaments.code
            AND members.rank IS NOT NULL)
        ORDER BY id DESC LIMIT :most"""
    return [Part(it) for it in await db.rows(tournament_of, played, before=before, most=most)]


async def tournaments_of_club(db: Db, club: str, before: str, most: int) -> list[Part]:
    theirs = f"{TOURNAMENTS} WHERE club = :club AND id < :before ORDER BY id DESC LIMIT :most"
    return [Part(it) for it in await db.rows(tournament_of, theirs, club=club, before=before, most=most)]


async def tournaments_of_player(db: Db, player_id: str, before: str, most: int, reader: str) -> list[Part]:
    return await db.rows(
        lambda rank, organiser, **columns: Part(tournament_of(**columns), rank, organiser),
        f"""SELECT {COLUMNS}, members.rank, members.organiser FROM tournament_members members
        JOIN tournaments ON tournaments.code = members.tournament
        WHERE members.player_id = :player AND tournaments.id < :before AND (members.organiser OR {IN_TABLE})
            AND {TOURNAMENT_IS_KNOWN}
        ORDER BY tournaments.id DESC LIMIT :most""",
        reader=reader,
        player=player_id,
        before=before,
        most=most,
    )


async def winners_of(db: Db, codes: list[str], most: int) -> dict[str, tuple[list[Player], int]]:
    """The first few of each, and how many more it has."""
    rows = await db.tuples(
        """SELECT tournament, total, players.id, name, bot FROM (
            SELECT tournament, player_id, count(*) OVER (PARTITION BY tournament) AS total,
                row_number() OVER (PARTITION BY tournament ORDER BY number) AS place
            FROM tournament_members WHERE tournament IN :codes AND rank = 1) winners
        JOIN players ON players.id = player_id WHERE place <= :most ORDER BY place""",
        codes=codes,
        most=most,
    )
    winners: dict[str, tuple[list[Player], int]] = {}
    for code, total, player_id, name, bot in rows:
        winners.setdefault(code, ([], max(0, total - most)))[0].append(Player(id=player_id, name=name, bot=bot))
    return winners


async def was_in_feed(db: Db, code: str) -> bool:
    return await db.exists("SELECT 1 FROM tournament_results WHERE tournament = :code LIMIT 1", code=code)


async def add_to_feed(db: Db, code: str) -> None:
    # The lock lasts until the commit, so no reader sees a number before it could see the one below it.
    await db.lock("tournament results")
    await db.run(
        """INSERT INTO tournament_results (number, tournament)
        VALUES ((SELECT coalesce(max(number), 0) + 1 FROM tournament_results), :code)""",
        code=code,
    )


async def feed_after(db: Db, number: int, club: str | None, most: int, reader: str) -> list[tuple[int, Tournament]]:
    return await db.rows(
        lambda number, **columns: (number, tournament_of(**columns)),
        f"""SELECT feed.number, {COLUMNS} FROM tournament_results feed
        JOIN tournaments ON tournaments.code = feed.tournament
        WHERE feed.number > :after AND {"tournaments.club = :club" if club else TOURNAMENT_IS_KNOWN}
        ORDER BY feed.number LIMIT :most""",
        reader=reader,
        after=number,
        club=club,
        most=most,
    )


async def listed_tournaments(
    db: Db, wall: int, most: int, after_id: str | None = None, *, coming_first: bool = False
) -> list[Part]:
    """Those under way first, and then the soonest. So that nobody can bury the rest, their makers take turns.

    New accounts cost nothing, so theirs come last. The server's own arenas have no maker.
    """
    soonest = "state = 'open', starts_wall IS NULL, coalesce(starts_wall, 0), id"
    soonest = f"state <> 'open' OR starts_wall IS NULL, {soonest}" if coming_first else soonest
    order = f"maker >= :new, turn, {soonest}"
    listed = f"""WITH made AS (SELECT code, id, state, starts_wall, coalesce(
                (SELECT '' FROM occurrences WHERE tournament = code AND club IS NULL),
                (SELECT player_id FROM tournament_members WHERE tournament = code AND number = 0 LIMIT 1)) AS maker
            FROM tournaments WHERE finished_wall IS NULL AND listed {"OR id = :after" if after_id else ""}),
        turns AS (SELECT *, row_number() OVER (PARTITION BY maker ORDER BY {soonest}) AS turn FROM made),
        page AS (SELECT code, maker, turn FROM turns
            {f"WHERE ({order}) > (SELECT {order} FROM turns WHERE id = :after)" if after_id else ""}
            ORDER BY {order} LIMIT :most)
        SELECT {COLUMNS} FROM page JOIN tournaments ON tournaments.code = page.code ORDER BY {order}"""
    found = await db.rows(tournament_of, listed, new=first_id_at(wall - FRESH_MS), most=most, after=after_id)
    return [Part(it) for it in found]
