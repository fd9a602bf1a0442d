"""Finding a club, and who may do what in it."""

from kabal_engine import Refusal
from kabal_engine.refusal import quoted
from kabal_protocol.codes import read_code
from kabal_server.core.database import Db
from kabal_server.tournaments.tournament import Tournament

from . import repo
from .club import PRESENT, Club


async def find_club(db: Db, typed_code: str) -> Club:
    """By its code or its invitation."""
    if code := await repo.public_code(db, read_code(typed_code)):
        return await repo.club_by_code(db, code)
    raise Refusal.of("unknown_club", code=quoted(typed_code))


async def as_member(db: Db, typed_code: str, player_id: str) -> Club:
    club = await find_club(db, typed_code)
    if await repo.role_of(db, club.code, player_id) not in PRESENT:
        raise Refusal.of("not_member")
    return club


async def as_organiser(db: Db, typed_code: str, player_id: str) -> Club:
    club = await find_club(db, typed_code)
    if await repo.role_of(db, club.code, player_id) != "organiser":
        raise Refusal.of("not_organiser.club")
    return club


async def may_enter(db: Db, tournament: Tournament, player_id: str) -> bool:
    """A member needs no join code for their club's tournaments."""
    return tournament.club is not None and await repo.role_of(db, tournament.club, player_id) in PRESENT
