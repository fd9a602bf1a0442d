"""The SQL of what an account holds: its contests, its clubs and its tournaments."""

from typing import Final, NamedTuple

from kabal_protocol.account import Involvement
from kabal_server.core.database import Db

_IN_CLUB: Final = "role IN ('organiser', 'member')"
_IN_TOURNAMENT: Final = "status IN ('entered', 'pending', 'invited')"


class Contests(NamedTuple):
    played: int
    live: int


async def contests_of(db: Db, player_id: str, kinds: list[str]) -> Contests:
    return await db.only(
        Contests,
        """SELECT count(runs.outcome) AS played, count(*) - count(runs.outcome) AS live FROM runs
        JOIN contests ON contests.id = runs.contest_id WHERE runs.player_id = :id AND contests.kind IN :kinds""",
        id=player_id,
        kinds=kinds,
    )


async def clubs_of(db: Db, player_id: str) -> list[Involvement]:
    others = "SELECT count(*) FROM club_members WHERE club = own.club AND player_id <> own.player_id"
    return await db.rows(
        Involvement,
        f"""SELECT clubs.name, own.role = 'organiser' AS organiser,
            ({others} AND role = 'organiser') AS other_organisers, ({others} AND {_IN_CLUB}) AS others
        FROM club_members own JOIN clubs ON clubs.code = own.club
        WHERE own.player_id = :id AND own.{_IN_CLUB} ORDER BY own.joined_wall, clubs.code""",
        id=player_id,
    )


async def tournaments_of(db: Db, player_id: str) -> list[Involvement]:
    """Those that have not finished."""
    others = "SELECT count(*) FROM tournament_members WHERE tournament = own.tournament AND player_id <> own.player_id"
    return await db.rows(
        Involvement,
        f"""SELECT tournaments.name, own.organiser,
            ({others} AND organiser) AS other_organisers, ({others} AND {_IN_TOURNAMENT}) AS others
        FROM tournament_members own JOIN tournaments ON tournaments.code = own.tournament
        WHERE own.player_id = :id AND tournaments.finished_wall IS NULL AND (own.organiser OR own.{_IN_TOURNAMENT})
        ORDER BY tournaments.id""",
        id=player_id,
    )
