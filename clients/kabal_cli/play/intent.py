"""What a player has asked to play. Line mode and the full-screen client carry these out alike."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Literal, TypeAlias

from kabal_client import Client, Notice, PlayerState, Run
from kabal_engine import Refusal, Undo
from kabal_protocol import messages
from kabal_protocol.parts import Level, Settings


@dataclass(frozen=True)
class QuickMatch:
    game: str


@dataclass(frozen=True)
class BotRace:
    game: str
    level: Level


@dataclass(frozen=True)
class NewRoom:
    game: str
    seats: int
    deal: int | Literal["winnable", "any"]
    settings: Settings
    public: bool = False


@dataclass(frozen=True)
class JoinRoom:
    code: str


@dataclass(frozen=True)
class Practice:
    game: str
    deal: int | None = None


@dataclass(frozen=True)
class Daily:
    game: str
    date: str | None = None


@dataclass(frozen=True)
class NewChallenge:
    game: str
    deal: int | Literal["winnable", "any"] | None = None
    undo: Undo | None = None
    limit_ms: int | None = None


@dataclass(frozen=True)
class JoinChallenge:
    code: str


@dataclass(frozen=True)
class Resume:
    """Whatever is under way, or a result that the player has yet to put away."""


Intent: TypeAlias = Resume | QuickMatch | BotRace | NewRoom | JoinRoom | Practice | Daily | NewChallenge | JoinChallenge


async def begin(client: Client, intent: Intent) -> Run | None:
    """The run, or None if a race has to be waited for. Asking for what is under way resumes it."""
    await client.take_control()
    if (run := await client.resumed()) and continues(intent, run):
        return run
    match intent:
        case Resume() if client.state.phase in ("finished", "result"):
            return client.state.ended_run
        case Resume() if "ready" in client.state.actions:
            await client.ready()
        case Practice():
            return await client.practice(intent.game, intent.deal)
        case Daily():
            return await client.daily(intent.game, intent.date)
        case NewChallenge():
            return await client.create_challenge(
                intent.game, deal=intent.deal, undo=intent.undo, limit_ms=intent.limit_ms
            )
        case JoinChallenge():
            async with _naming_the_other_kind(client, intent.code):
                return await client.join_challenge(intent.code)
        case QuickMatch():
            await client.queue(intent.game)
        case BotRace():
            await client.race_bot(intent.game, intent.level)
        case NewRoom():
            await client.create_room(
                intent.game, seats=intent.seats, deal=intent.deal, settings=intent.settings, public=intent.public
            )
            await client.ready()
        case JoinRoom():
            async with _naming_the_other_kind(client, intent.code):
                await client.join_room(intent.code)
            await client.ready()
    return None


@asynccontextmanager
async def _naming_the_other_kind(client: Client, code: str) -> AsyncIterator[None]:
    """Rooms' and challenges' codes look alike. A challenge is not begun in a room's place: it has only one attempt."""
    try:
        yield
    except Refusal as refusal:
        found = None
        if refusal.code in ("unknown_room", "unknown_contest"):
            with suppress(Refusal):
                found = await client.api.contest(code)
        if found and found.code and refusal.code == "unknown_room" and found.kind == "challenge":
            raise Refusal.of("unknown_room.is_challenge", code=found.code) from None
        if found and found.code and refusal.code == "unknown_contest" and found.kind == "race":
            raise Refusal.of("unknown_contest.is_room", code=found.code) from None
        raise


async def next_race(client: Client) -> Run:
    """Wait for the cards. Raises Refusal if the rivals go first, or the room expires."""
    expiries: list[bool] = []
    stop = client.listen(lambda notice: expiries.append(True) if is_expiry(notice) else None)
    try:
        await client.until(lambda: client.state.contest_run or client.state.deserted)
    finally:
        stop()
    if run := client.state.contest_run:
        return run
    raise Refusal.of("not_in_room.expired" if expiries else "not_in_room.deserted")


def is_expiry(notice: Notice) -> bool:
    """Whether it says that our room has expired: only then is a player shown a room with nobody in it."""
    return isinstance(notice, messages.Room) and not notice.players


def in_contest(state: PlayerState) -> bool:
    """Whether walking away now would cost the player something."""
    return state.phase in ("countdown", "playing")


async def withdraw(client: Client, *, resign: bool = False, asking: bool = False) -> None:
    """Give up a seat or a place in the queue. Unless told to resign, a race is left as it is, to be resumed.

    `asking` says that a request for one may still be on its way.
    """
    state = client.state
    if ("leave" in state.actions or (asking and state.in_control)) and (resign or not in_contest(state)):
        with suppress(Refusal, TimeoutError):
            await asyncio.wait_for(client.leave(resign=resign), 1)
    elif client.run:
        with suppress(Refusal, TimeoutError):
            await asyncio.wait_for(client.answered(client.run), 1)


def continues(intent: Intent, run: Run) -> bool:
    match intent:
        case Resume():
            return True
        case Practice():
            return run.kind == "practice" and intent.game == run.game.id and intent.deal in (None, run.deal)
        case NewChallenge():
            return run.kind == "challenge"
        case Daily() | JoinChallenge():
            return False  # The server resumes these itself.
    return run.kind == "race"
