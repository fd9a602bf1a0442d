"""The bundled bots. They are ordinary clients, and see only what a player sees."""

import asyncio
import random
import time
from contextlib import suppress
from dataclasses import dataclass
from threading import Semaphore
from typing import Final

from kabal_engine import Game, Move, Refusal, Table, forced_finish, safe_move
from kabal_engine.advice import advise
from kabal_engine.blind import FULL_EFFORT
from kabal_engine.solver import Budget
from kabal_protocol.parts import Level
from kabal_protocol.tournaments.messages import Tournament

from .client import Client
from .run import Run


@dataclass(frozen=True)
class Skill:
    effort: int
    """How far it looks ahead among hidden cards."""
    think_seconds: float
    """The mean pause before a move that takes a decision."""


SKILLS: Final[dict[Level, Skill]] = {
    "easy": Skill(effort=4, think_seconds=14),
    "medium": Skill(effort=10, think_seconds=6),
    "hard": Skill(effort=FULL_EFFORT, think_seconds=2),
}
ROUTINE_SECONDS: Final = 0.4
HURRIED_SECONDS: Final = 0.05
BUDGET: Final = Budget(seconds=3, clock=time.thread_time)
CROWDED_BUDGET: Final = Budget(seconds=0.2, clock=time.thread_time)
_DEEP_THINKERS: Final = Semaphore(2)
"""The bots in one process share a core. While two are thinking hard, the others think as `medium` does."""


async def play_run(client: Client, run: Run, level: Level = "medium", *, speed: float = 1) -> None:
    """Play until the run ends, resigning when there is nothing left to try. `speed` divides every pause."""
    try:
        await _play_out(client, run, SKILLS[level], speed)
    except Refusal as refusal:
        # The clock, or an organiser, can end a run between the choice of a move and its making.
        if refusal.code != "run_over":
            raise
    await client.finish(run)


async def play_tournament(client: Client, code: str, level: Level = "medium", *, speed: float = 1) -> Tournament:
    """Join by `code`, and play every race that it deals us. Returns the tournament once it has finished."""
    if run := await client.resumed():
        await play_run(client, run, level, speed=speed)
    tournament = await client.tournaments.get(code)
    if "join" in client.state.tournaments.actions_in(tournament.code) or not tournament.you:
        await client.tournaments.join(code)
    await client.tournaments.follow(tournament.code)

    def finished() -> bool:
        return (client.state.tournaments.get(tournament.code) or tournament).state == "finished"

    # Being knocked out is not the end, for a ruling can bring a player back.
    while await client.until(lambda: client.racing or finished()) and (run := client.racing):
        await play_run(client, run, level, speed=speed)
    return await client.tournaments.get(tournament.code)


async def _play_out(client: Client, run: Run, skill: Skill, speed: float) -> None:
    while not run.over and not run.position.table.won:
        await client.answered(run)
        # In a thread, so that the connection stays alive meanwhile.
        moves = () if _beaten(client, run) else await asyncio.to_thread(_think, run.game, run.position.table, skill)
        if not moves:
            await _pause(client, run, skill.think_seconds / speed)
        for move in moves:
            await _pause(client, run, _seconds_for(run, move, skill) / speed)
            if run.over or _beaten(client, run):
                break
            await client.play(run, move)
        if not run.over and (not moves or _beaten(client, run)):
            await client.resign(run)


async def play_room(client: Client, level: Level = "medium", *, speed: float = 1) -> None:
    """Race in our room, and agree to every rematch, match and change of settings, until the others have gone."""
    state, had_match = client.state, False

    def deserted() -> bool:
        room = client.room
        return client.deserted or bool(room and (room.contest or had_match) and len(room.players) < 2)

    def revision() -> int | None:
        return client.room.revision if client.room else None

    def must_act() -> bool:
        news = deserted() or revision() != agreed_to or state.tournaments.invitation
        return bool(state.live_run or (news and not state.countdown))

    while True:
        if run := await client.resumed():
            await play_run(client, run, level, speed=speed)
        if match := state.tournaments.invitation:
            await play_tournament(client, match.code, level, speed=speed)
            had_match = True
        if deserted():
            return await client.leave()
        agreed_to = revision()
        try:
            await client.ready()
        except Refusal as refusal:
            if refusal.code not in ("run_in_progress", "no_rival", "not_in_room", "settings_changed"):
                raise
        await client.until(must_act)


def _think(game: Game, table: Table, skill: Skill) -> tuple[Move, ...]:
    if not _DEEP_THINKERS.acquire(blocking=False):
        return advise(game, table, CROWDED_BUDGET, min(skill.effort, SKILLS["medium"].effort)).moves
    try:
        return advise(game, table, BUDGET, skill.effort).moves
    finally:
        _DEEP_THINKERS.release()


def _seconds_for(run: Run, move: Move, skill: Skill) -> float:
    routine = move == safe_move(run.position) or (move.kind == "foundation" and forced_finish(run.position))
    return ROUTINE_SECONDS if routine else skill.think_seconds * random.gammavariate(4, 1 / 4)


async def _pause(client: Client, run: Run, seconds: float) -> None:
    """Once its rivals have finished, it hurries: they are only waiting for the standings."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await client.until(lambda: run.over or _last_playing(client, run))
            await asyncio.sleep(HURRIED_SECONDS)


def _last_playing(client: Client, run: Run) -> bool:
    rivals = run.rivals(client.player.id)
    return run.kind == "race" and bool(rivals) and all(rival.outcome for rival in rivals)


def _beaten(client: Client, run: Run) -> bool:
    """In a tournament a late win still counts, for deals won split equal points."""
    all_won = all(rival.outcome == "won" for rival in run.rivals(client.player.id))
    return _last_playing(client, run) and all_won and not run.tournament
