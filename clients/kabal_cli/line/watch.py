"""Following a contest in line mode."""

import asyncio

from kabal_client import Api

from ..play.sign_in import chosen_server
from ..text.contests import describe_contest, describe_progress
from ..text.output import emit, say


async def watch_in_lines(server: str | None, code: str, *, as_json: bool) -> None:
    """It polls, so that it needs no account and cannot take over a game in another terminal."""
    api, said = Api(chosen_server(server)), None
    state = await api.contest(code)
    contest = state.contest
    while True:
        if (now := (state.players, state.closed)) != said:
            whole = said is None or state.closed
            emit(state.model_dump(mode="json")) if as_json else say(
                describe_contest(state) if whole else describe_progress(state.players)
            )
            said = now
        if state.closed:
            return
        await asyncio.sleep(1)
        # By id once there is one, for the room may be gone the moment that its race is over.
        state = await api.contest(contest or code)
        contest = state.contest
