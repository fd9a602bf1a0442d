"""What a player has asked to play. Line mode and the full-screen client carry these out alike."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from kabal_client import Client, Run
from kabal_engine.deal import read_number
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


@dataclass(frozen=True)
class JoinRoom:
    code: str


@dataclass(frozen=True)
class Practice:
    game: str
    deal: int | None = None


Intent: TypeAlias = QuickMatch | BotRace | NewRoom | JoinRoom | Practice


def read_room_deal(text: str) -> int | Literal["winnable", "any"]:
    word = text.strip().lower()
    return "winnable" if word == "winnable" else "any" if word == "any" else read_number(word)


async def begin(client: Client, intent: Intent) -> Run | None:
    """The run, or None if a race has to be waited for. A contest already under way comes first."""
    if run := await client.resumed():
        same_practice = intent in (Practice(run.game.id), Practice(run.game.id, run.deal))
        if run.kind != "practice" or same_practice:
            return run
    match intent:
        case Practice():
            return await client.practice(intent.game, intent.deal)
        case QuickMatch():
            await client.queue(intent.game)
        case BotRace():
            await client.race_bot(intent.game, intent.level)
        case NewRoom():
            await client.create_room(intent.game, seats=intent.seats, deal=intent.deal, settings=intent.settings)
            await client.ready()
        case JoinRoom():
            await client.join_room(intent.code)
            await client.ready()
    return None
