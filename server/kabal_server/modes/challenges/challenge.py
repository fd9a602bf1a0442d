"""Challenges: one deal that friends play at different times, racing the ghosts of those who went before."""

from typing import Final

from kabal_engine import Game, Refusal
from kabal_engine.refusal import quoted
from kabal_protocol.parts import Settings
from kabal_server.contests.contest import Contest
from kabal_server.contests.starting import check_free, open_contest, start_run
from kabal_server.core.events import WatchedChanged
from kabal_server.core.ids import clean_code, new_code
from kabal_server.core.transaction import Act
from kabal_server.modes.rooms import seating as rooms
from kabal_server.store import Db

CODE_LENGTH: Final = 8
"""Longer than a room's, so that the two can never be confused."""
OPEN_MS: Final = 48 * 3_600_000
MOST_PLAYERS: Final = 64


async def create(act: Act, player_id: str, game: Game) -> str:
    """The id of the run to show."""
    await check_free(act, player_id)
    deal = await act.dealer.deal(act, game, "casual", [player_id])
    while await find(act.db, code := new_code(CODE_LENGTH)):
        pass
    ends = act.wall + OPEN_MS
    contest = await open_contest(act, "challenge", game, deal, Settings(), code=code, entry_wall=ends, closes_wall=ends)
    return await _enter(act, contest, player_id)


async def join(act: Act, player_id: str, typed_code: str) -> str:
    """The id of the run to show."""
    code = clean_code(typed_code)
    if found := await find(act.db, code):
        await act.db.lock(found.id)
    if not (contest := await find(act.db, code)):
        raise Refusal("unknown_contest", f"No challenge has the code {quoted(typed_code)}.")
    runs = await act.db.all("SELECT id, player_id, outcome FROM runs WHERE contest_id = :id", id=contest.id)
    if own := next((run for run in runs if run["player_id"] == player_id), None):
        if own["outcome"]:
            raise Refusal("already_played", "You have had your one attempt at this challenge.")
        return str(own["id"])
    if not contest.admits(act.wall):
        raise Refusal("entry_closed", "This challenge is more than 48 hours old.")
    if len(runs) >= MOST_PLAYERS:
        raise Refusal("entry_closed", f"This challenge has had its {MOST_PLAYERS} players.")
    return await _enter(act, contest, player_id)


async def find(db: Db, code: str) -> Contest | None:
    row = await db.one("SELECT * FROM contests WHERE kind = 'challenge' AND code = :code", code=code)
    return Contest(**row) if row else None


async def _enter(act: Act, contest: Contest, player_id: str) -> str:
    await rooms.step_out(act, player_id)
    act.events.append(WatchedChanged(contest.code or ""))
    return await start_run(act, contest, player_id, act.now)
