"""Contests as onlookers see them. A table would give the deal away, so they see progress and no more."""

from kabal_engine import Refusal
from kabal_engine.refusal import quoted
from kabal_protocol.listings import PublicRace
from kabal_protocol.messages import ContestState, Races
from kabal_protocol.parts import Entrant
from kabal_server.contests.contest import Contest
from kabal_server.contests.repo import contest_by_id
from kabal_server.contests.results import standings_of
from kabal_server.contests.views import entrants_of
from kabal_server.core.ids import clean_code
from kabal_server.store import Db

from .challenges import challenge as challenges
from .rooms import seating as rooms


async def contest_state(db: Db, id_or_code: str, now: int) -> ContestState:
    if row := await db.one("SELECT * FROM contests WHERE id = :id", id=id_or_code):
        return await _state(db, Contest(**row), None, now)
    code = clean_code(id_or_code)
    if challenge := await challenges.find(db, code):
        return await _state(db, challenge, code, now)
    if not (room := await rooms.find(db, code)):
        raise Refusal("unknown_contest", f"No race or challenge has the code {quoted(id_or_code)}.")
    if room.contest_id:
        return await _state(db, await contest_by_id(db, room.contest_id), code, now)
    return ContestState(
        contest=None,
        code=code,
        game=room.game,
        kind="race",
        settings=room.settings,
        elapsed_ms=None,
        entry_ends=None,
        players=[Entrant(id=seat.id, name=seat.name, bot=seat.bot) for seat in await rooms.seated_in(db, room)],
        standings=[],
        closed=False,
    )


async def public_races(db: Db, now: int, limit: int) -> Races:
    rows = await db.all(
        """SELECT rooms.code, rooms.game, contest_id FROM rooms JOIN contests ON contests.id = contest_id
        WHERE public AND closed_wall IS NULL ORDER BY contest_id DESC LIMIT :limit""",
        limit=limit,
    )
    return Races(
        races=[
            PublicRace(
                code=row["code"],
                game=row["game"],
                elapsed_ms=await _elapsed(db, row["contest_id"], now),
                players=await entrants_of(db, row["contest_id"]),
            )
            for row in rows
        ]
    )


async def _state(db: Db, contest: Contest, code: str | None, now: int) -> ContestState:
    return ContestState(
        contest=contest.id,
        code=code,
        game=contest.game,
        kind=contest.kind,
        settings=contest.settings,
        elapsed_ms=await _elapsed(db, contest.id, now) if contest.kind == "race" and not contest.closed else None,
        entry_ends=contest.entry_wall,
        players=[] if contest.kind == "daily" else await entrants_of(db, contest.id),
        standings=await standings_of(db, contest),
        closed=contest.closed,
    )


async def _elapsed(db: Db, contest_id: str, now: int) -> int:
    return int(now - await db.value("SELECT starts_at FROM runs WHERE contest_id = :id LIMIT 1", id=contest_id))
