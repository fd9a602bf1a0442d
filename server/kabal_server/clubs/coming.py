"""What is coming on the server or in a club: tournaments that have been made, and those that schedules will make."""

from itertools import islice
from typing import Final

from kabal_protocol.clubs.parts import ComingEvent
from kabal_protocol.tournaments.parts import TournamentSettings
from kabal_server.core.database import Db
from kabal_server.core.transaction import Snapshot
from kabal_server.tournaments.listings_repo import listed_tournaments
from kabal_server.tournaments.repo import entrants_by_code, tournament_by_code, unfinished_in_club
from kabal_server.tournaments.tournament import Tournament

from . import repo
from .club import Club
from .open_arena import SCHEDULE, OpenArena
from .weeklies import still_to_make, terms_of

WEEKS_AHEAD: Final = 8
ARENAS_AHEAD: Final = 24
USUAL_RACE_MS: Final = 600_000
USUAL_BRACKET_ROUNDS: Final = 3


async def on_server(at: Snapshot, arena: OpenArena, most: int) -> list[ComingEvent]:
    events = await _of_made(at.db, [it.tournament for it in await listed_tournaments(at.db, at.wall, most)])
    for slot, name, settings in islice(await arena.still_to_make(at), ARENAS_AHEAD):
        events.append(_planned(f"{SCHEDULE}-{slot}", name, settings))
    return sorted(events, key=_soonest)[:most]


async def in_club(at: Snapshot, club: Club, *, past: int = 0) -> list[ComingEvent]:
    """`past` is how many of those that have been played to give as well."""
    codes = await unfinished_in_club(at.db, club.code) + await repo.latest_finished(at.db, club.code, past)
    events = await _of_made(at.db, [await tournament_by_code(at.db, code) for code in codes])
    for weekly in await repo.weeklies_of(at.db, club.code):
        for occurrence in islice(await still_to_make(at, club, weekly), 0 if weekly.due_wall is None else WEEKS_AHEAD):
            events.append(_planned(f"{weekly.id}-{occurrence.day}", *terms_of(weekly, occurrence)))
    return sorted(events, key=_soonest)


async def _of_made(db: Db, tournaments: list[Tournament]) -> list[ComingEvent]:
    made = await repo.made_among(db, [it.code for it in tournaments])
    entrants = await entrants_by_code(db, [it.code for it in tournaments])
    uids = {it.tournament: f"{it.schedule}-{it.slot}" for it in made}
    return [
        _planned(uids.get(it.code, it.id), it.name, it.settings).model_copy(
            update={"code": it.code, "state": it.state, "entrants": entrants[it.code]}
        )
        for it in tournaments
    ]


def _planned(uid: str, name: str, settings: TournamentSettings) -> ComingEvent:
    return ComingEvent(
        uid=uid,
        code=None,
        name=name,
        format=settings.format,
        games=settings.games,
        state=None,
        starts=settings.starts,
        length_ms=_usual_length(settings),
        entrants=0,
    )


def _usual_length(settings: TournamentSettings) -> int:
    if settings.format == "arena":
        return settings.duration_ms
    duels = 0 if settings.format == "series" else USUAL_BRACKET_ROUNDS * settings.best_of
    return (settings.series_rounds + duels) * (min(settings.limit_ms, USUAL_RACE_MS) + settings.break_ms)


def _soonest(event: ComingEvent) -> tuple[bool, bool, int]:
    return event.state in (None, "open"), event.starts is None, event.starts or 0
