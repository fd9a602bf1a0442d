"""The SQL of what unfinished tournaments hold: deals laid aside, and a part of each player's allowance."""

from kabal_protocol.tournaments.parts import TournamentSettings
from kabal_server.core.database import Db


async def demands(db: Db, since_wall: int, starting_by_wall: int) -> list[tuple[TournamentSettings, int]]:
    """With their entrants. One in which nothing has lately happened, and which is not about to start, needs none."""
    rows = await db.tuples(
        """SELECT settings, (SELECT count(*) FROM tournament_members members
            WHERE members.tournament = tournaments.code AND members.status = 'entered') AS entrants
        FROM tournaments WHERE finished_wall IS NULL AND coalesce(starts_wall, 0) <= :until
            AND (starts_wall > :since OR touched_wall > :since)""",
        since=since_wall,
        until=starting_by_wall,
    )
    return [(TournamentSettings.model_validate_json(settings), entrants) for settings, entrants in rows if entrants]


async def count_chosen(db: Db, player_id: str) -> int:
    """Those that they entered or made. Not those that others have given them, which could use up their allowance."""
    counted = """SELECT count(*) FROM tournament_members members
        JOIN tournaments ON tournaments.code = members.tournament
        WHERE members.player_id = :player AND tournaments.finished_wall IS NULL AND (
            members.status IN ('entered', 'pending')
            OR members.number = 0 AND (members.organiser OR members.status IS NULL))"""
    return int(await db.value(counted, player=player_id))
