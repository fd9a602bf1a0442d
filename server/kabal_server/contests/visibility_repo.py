"""Who may come across an unlisted tournament without giving its code: those in it, and the members of its club."""

from typing import Final

from kabal_server.core.database import Db

_IN_CLUB: Final = "club_members.role IN ('organiser', 'member')"
TOURNAMENT_IS_KNOWN: Final = f"""(tournaments.listed
    OR EXISTS (SELECT 1 FROM tournament_members own WHERE own.tournament = tournaments.code AND own.player_id = :reader)
    OR EXISTS (SELECT 1 FROM club_members
        WHERE club_members.club = tournaments.club AND club_members.player_id = :reader AND {_IN_CLUB}))"""
"""A condition on `tournaments`, for the player `:reader`."""
CONTEST_IS_KNOWN: Final = f"""NOT EXISTS (SELECT 1 FROM tournaments
    WHERE tournaments.code = contests.code AND NOT {TOURNAMENT_IS_KNOWN})"""
"""The same on `contests`. It holds for any that is no tournament's."""


async def knows_contest(db: Db, contest_id: str, reader: str, given_code: str) -> bool:
    return await db.exists(
        f"""SELECT 1 FROM contests WHERE id = :id AND ({CONTEST_IS_KNOWN}
        OR code IN (SELECT code FROM tournaments WHERE code = :given OR join_code = :given))""",
        id=contest_id,
        reader=reader,
        given=given_code,
    )


async def is_in_a_tournament(db: Db, run_or_contest_id: str) -> bool:
    return await db.exists(
        """SELECT 1 FROM contests JOIN tournaments ON tournaments.code = contests.code
        WHERE contests.id = coalesce((SELECT contest_id FROM runs WHERE id = :id), :id)""",
        id=run_or_contest_id,
    )


async def clubs_of(db: Db, player_id: str) -> set[str]:
    return set(await db.column(f"SELECT club FROM club_members WHERE player_id = :id AND {_IN_CLUB}", id=player_id))


async def people_of_club(db: Db, club: str | None) -> set[str]:
    present = f"SELECT player_id FROM club_members WHERE club = :club AND {_IN_CLUB}"
    return set(await db.column(present, club=club)) if club else set()
