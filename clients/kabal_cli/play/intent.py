"""What a player has asked to play. Line mode and the full-screen client carry these out alike."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Literal, TypeAlias

from kabal_client import Client, Notice, PlayerState, Run
from kabal_engine import Refusal, Undo
from kabal_engine.grade import Grade
from kabal_engine.refusal import quoted
from kabal_protocol import messages, requests
from kabal_protocol.lobby.parts import DuelOffer
from kabal_protocol.parts import Level, Settings, is_practice
from kabal_protocol.tournaments.messages import Tournament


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
    play: bool = True
    """Whether to get ready at once."""
    grade: Grade | None = None


@dataclass(frozen=True)
class JoinRoom:
    code: str
    play: bool = True


@dataclass(frozen=True)
class Practice:
    game: str
    deal: int | None = None
    grade: Grade | None = None


@dataclass(frozen=True)
class GhostRace:
    game: str
    run: str | None = None


@dataclass(frozen=True)
class ChallengePlayer:
    game: str
    player: str


@dataclass(frozen=True)
class AcceptChallenge:
    challenger: str
    """A name or an id."""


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
class JoinTournament:
    code: str


@dataclass(frozen=True)
class WatchTournament:
    code: str


@dataclass(frozen=True)
class Resume:
    """Whatever is under way, or a result that the player has yet to put away."""


_Race: TypeAlias = QuickMatch | BotRace | NewRoom | JoinRoom | ChallengePlayer | AcceptChallenge
Intent: TypeAlias = Resume | _Race | Practice | GhostRace | Daily | NewChallenge | JoinChallenge
TournamentIntent: TypeAlias = JoinTournament | WatchTournament


async def begin(client: Client, intent: Intent) -> Run | None:
    """The run, or None if a race has to be waited for. Asking for what is under way resumes it."""
    await client.take_control()
    if (run := await client.resumed()) and continues(intent, run):
        return run
    match intent:
        case Resume() if client.state.phase in ("finished", "result"):
            return client.state.ended_run
        case Practice():
            return await client.practice(intent.game, intent.deal, grade=intent.grade)
        case GhostRace():
            return await client.lobby.race_ghost(intent.game, intent.run)
        case ChallengePlayer():
            await _challenge(client, intent)
        case AcceptChallenge():
            await client.lobby.accept(offer_from(client, intent.challenger).offer)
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
                intent.game,
                seats=intent.seats,
                deal=intent.deal,
                settings=intent.settings,
                public=intent.public,
                grade=intent.grade,
            )
        case JoinRoom():
            async with _naming_the_other_kind(client, intent.code):
                await client.join_room(intent.code)
    if isinstance(intent, NewRoom | JoinRoom) and intent.play:
        await get_ready(client)
    return None


async def _challenge(client: Client, intent: ChallengePlayer) -> None:
    """Raises Refusal unless a race comes of it."""
    offer = await client.lobby.answer(await client.lobby.challenge(intent.player, intent.game))
    if offer.state == "declined":
        raise Refusal.of("no_rival.declined", name=offer.rival.name)
    if offer.state == "expired":
        raise Refusal.of("no_rival.no_answer", name=offer.rival.name)
    await client.ask(requests.Ping(), messages.Ok)  # The room, or a tournament's race, comes just behind the answer.
    if offer.state != "accepted" and not in_contest(client.state):
        raise Refusal.of("not_now.offer_ended")


def offer_from(client: Client, challenger: str) -> DuelOffer:
    """By name or id. Raises Refusal."""
    for offer in client.state.lobby.received:
        if challenger == offer.challenger.id or challenger.casefold() == offer.challenger.name.casefold():
            return offer
    raise Refusal.of("not_now.no_offer", name=quoted(challenger))


async def get_ready(client: Client) -> None:
    """If the host has just changed the settings, started the race or removed us, the player is shown that instead."""
    try:
        await client.ready()
    except Refusal as refusal:
        if refusal.code not in ("settings_changed", "run_in_progress") and not client.state.removed_from:
            raise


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
    """Wait for the cards. Raises Refusal if the rivals go first, the room expires or its host removes us."""
    expiries: list[bool] = []
    stop = client.listen(lambda notice: expiries.append(True) if is_expiry(notice) else None)
    following = asyncio.create_task(_follow_room(client))
    try:
        await client.until(lambda: client.state.contest_run or client.state.deserted)
    finally:
        stop()
        following.cancel()
    if run := client.state.contest_run:
        return run
    if client.state.removed_from:
        raise Refusal.of("removed", code=client.state.removed_from)
    raise Refusal.of("not_in_room.expired" if expiries else "not_in_room.deserted")


async def _follow_room(client: Client) -> None:
    """From the moment that our room races without us, keep `watched` on it, until this is cancelled."""
    state = client.state

    def racing_without_us() -> messages.Room | None:
        seat_is_racing = state.room and any(it.racing and it.id == state.player_id for it in state.room.players)
        return state.room if state.room and state.room.racing and not seat_is_racing else None

    with suppress(Refusal):
        room = await client.until(racing_without_us)
        try:
            await client.watch(room.code)
            await asyncio.Future()
        finally:
            state.ask(requests.Watch(code=None, id=secrets.token_hex(8)))


async def enter(client: Client, code: str) -> Tournament:
    """Join it, unless we are in it already or it is over."""
    tournament = await client.tournaments.get(code)
    inside = tournament.you and tournament.you.status in ("entered", "pending")
    return tournament if inside or tournament.state == "finished" else await client.tournaments.join(code)


async def called_to(client: Client) -> str | None:
    """The code of a tournament that has just taken the player from their game, or from their room."""
    if (client.state.tournaments.awaited or client.state.tournaments.offer) and not client.state.racing_in:
        await client.ask(requests.Ping(), messages.Ok)  # The countdown comes just behind the end of that game.
    return client.state.racing_in


def is_expiry(notice: Notice) -> bool:
    """Whether it says that our room has expired: only then is a player shown a room with nobody in it."""
    return isinstance(notice, messages.Room) and not notice.players


def in_contest(state: PlayerState) -> bool:
    """Whether walking away now would cost the player something."""
    return state.phase in ("countdown", "playing")


async def try_briefly(request: Awaitable[object]) -> None:
    """On the way out, which neither a refusal nor a lost connection may hold up."""
    with suppress(Refusal, TimeoutError):
        await asyncio.wait_for(request, 1)


async def withdraw(client: Client, *, resign: bool = False, asking: bool = False) -> None:
    """Give up a seat or a place in the queue. Unless told to resign, a race is left as it is, to be resumed.

    `asking` says that a request for one may still be on its way.
    """
    state = client.state
    if state.in_control and state.lobby.sent:
        await try_briefly(client.lobby.cancel())
    if state.in_control and state.room and (offer := state.tournaments.offer):
        await try_briefly(client.tournaments.leave(offer.code))
    if ("leave" in state.actions or (asking and state.in_control)) and (resign or not in_contest(state)):
        await try_briefly(client.leave(resign=resign))
    elif resign and client.racing:  # There is no room to leave: it is a tournament's, or our seat is gone.
        await try_briefly(client.resign(client.racing))
    elif client.run:
        await try_briefly(client.answered(client.run))


def continues(intent: Intent, run: Run) -> bool:
    match intent:
        case Resume():
            return True
        case Practice():
            same_terms = intent.deal in (None, run.deal) and intent.grade in (None, run.grade)
            return is_practice(run.kind) and intent.game == run.game.id and same_terms
        case GhostRace():
            return False
        case NewChallenge():
            return run.kind == "challenge"
        case Daily() | JoinChallenge():
            return False  # The server resumes these itself.
    return run.kind == "race"
