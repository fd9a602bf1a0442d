"""Following a room or a contest in line mode."""

import asyncio
from collections.abc import AsyncIterator
from typing import Final

from kabal_client import Api
from kabal_engine import Refusal
from kabal_protocol.messages import ContestState

from ..text.contests import describe_contest, describe_progress
from ..text.language import t
from ..text.output import emit, say

POLL_SECONDS: Final = 1


async def watch_in_lines(api: Api, code: str, *, follow: bool, as_json: bool) -> None:
    """It polls, so that it needs no account and cannot take over a game in another terminal."""
    said: ContestState | None = None
    async for state in _states(api, code):
        whole = said is None or said.contest != state.contest or said.closed != state.closed
        if whole or (said and said.players != state.players and not state.closed):
            text = describe_contest(state) if whole else describe_progress(state.players, standings=state.standings)
            emit(state.model_dump(mode="json")) if as_json else say(text)
        said = state
        if state.closed and not (follow and state.kind == "race" and code.upper() != (state.contest or "").upper()):
            return
        if state.closed and whole and not (as_json or state.room_gone):
            say(t("Waiting for the room's next race. Press Ctrl+C to stop."))
    if not as_json:
        say(t("The room has closed."))


async def _states(api: Api, code: str) -> AsyncIterator[ContestState]:
    """Until the room is gone."""
    state = await api.contest(code)
    while True:
        yield state
        if state.room_gone and state.closed:
            return
        await asyncio.sleep(POLL_SECONDS)
        if state.contest and not state.closed:
            # By id, for the room may be gone, or at its next race, the moment that this one is over.
            state = await api.contest(state.contest)
            continue
        try:
            state = await api.contest(code)
        except Refusal as refusal:
            if refusal.code not in ("unknown_contest", "unknown_room"):
                raise
            return
