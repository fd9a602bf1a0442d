"""Finding something to watch: a contest by its id, a room or a challenge by its code, and the public races."""

from typing import Final

from kabal_engine import Refusal
from kabal_engine.refusal import quoted
from kabal_protocol import requests
from kabal_protocol.codes import bare_code, read_code
from kabal_protocol.listings import PublicRace
from kabal_protocol.messages import ContestState, Races
from kabal_protocol.parts import Entrant
from kabal_server.contests.kind import Kinds
from kabal_server.contests.race import RACE
from kabal_server.contests.reasons import without_others_reasons
from kabal_server.contests.repo import contest_by_id, entrants_of, find_contest, start_of
from kabal_server.contests.views import contest_state
from kabal_server.contests.visibility_repo import knows_contest
from kabal_server.core.routing import Caller, Router
from kabal_server.core.transaction import Snapshot

from .challenges.repo import challenge_by_code
from .rooms import repo as rooms_repo

MOST_RACES: Final = 30


def register(router: Router, kinds: Kinds, max_page: int) -> None:
    @router.query(requests.GetContest, guesses_code=True)
    async def contest(at: Snapshot, caller: Caller, request: requests.GetContest) -> ContestState:
        if not (found := await find_contest(at.db, bare_code(request.contest))):
            return await _by_code(at, kinds, request.contest)
        state = await contest_state(at, kinds, found, None, request.player or caller.player_id or None)
        if not await knows_contest(at.db, found.id, caller.player_id, read_code(request.tournament or "")):
            # Its id can be had from a leaderboard, which must lead to no more than such wins as are on it.
            state.standings = [it for it in state.standings if found.sets_records and it.outcome == "won"]
            winners = {it.player for it in state.standings}
            state.players = [it for it in state.players if it.id in winners]
        return state

    @router.query(requests.GetRaces)
    async def races(at: Snapshot, caller: Caller, request: requests.GetRaces) -> Races:
        return Races(races=await public_races(at, min(max_page, MOST_RACES)))


async def public_races(at: Snapshot, most: int) -> list[PublicRace]:
    """Newest first."""
    return [
        PublicRace(
            code=race.code,
            game=race.game,
            elapsed_ms=at.now - await start_of(at.db, race.contest_id),
            players=await entrants_of(at.db, race.contest_id),
        )
        for race in await rooms_repo.public_races(at.db, most)
    ]


async def state_of(at: Snapshot, kinds: Kinds, code: str) -> ContestState:
    """What every spectator of a room or a challenge is sent."""
    return without_others_reasons(await _by_code(at, kinds, code), "")


async def _by_code(at: Snapshot, kinds: Kinds, typed_code: str) -> ContestState:
    code = read_code(typed_code)
    if challenge := await challenge_by_code(at.db, code):
        return await contest_state(at, kinds, challenge, code)
    if not (room := await rooms_repo.find_room(at.db, code)):
        if not (last_race := await rooms_repo.last_race_of(at.db, code)):
            raise Refusal.of("unknown_contest", code=quoted(typed_code))
        state = await contest_state(at, kinds, await contest_by_id(at.db, last_race), code)
        return state.model_copy(update={"room_gone": True})
    if room.contest_id:
        return await contest_state(at, kinds, await contest_by_id(at.db, room.contest_id), code)
    return ContestState(
        contest=None,
        code=code,
        game=room.game,
        kind=RACE.shown_as,
        settings=room.settings,
        elapsed_ms=None,
        entry_ends=None,
        players=[Entrant(id=it.id, name=it.name, bot=it.bot) for it in room.seated],
        standings=[],
        closed=False,
    )
