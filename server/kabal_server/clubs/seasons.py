"""A club's seasons. A table is worked out from the tournaments' final ranks when it is asked for, and never stored."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import Final

from kabal_engine import Refusal
from kabal_engine.refusal import quoted
from kabal_protocol.clubs.messages import Season
from kabal_protocol.clubs.parts import SeasonEvent, SeasonRow, SeasonTerms
from kabal_protocol.clubs.requests import SetSeason
from kabal_server.accounts.names import clean_title
from kabal_server.core.ids import new_id
from kabal_server.core.tasks import with_pauses
from kabal_server.core.transaction import Snapshot, Transaction
from kabal_server.core.turns import in_thread

from . import repo
from .club import Club
from .local_time import day_in, wall_of
from .season_table import SeasonLine, dropped_from, points_by_event, season_table

MOST_SEASONS: Final = 50
MOST_DAYS: Final = 366
YEARS: Final = range(2000, 2200)


async def set_season(tx: Transaction, club: Club, request: SetSeason) -> None:
    name, first, last = clean_title(request.name), date.fromisoformat(request.first), date.fromisoformat(request.last)
    if not 0 <= (last - first).days < MOST_DAYS:
        raise Refusal.of("bad_club.season_length", most=MOST_DAYS)
    if first.year not in YEARS:
        raise Refusal.of("bad_club.season_year", year=first.year)
    season_id = (await find_season(tx, club, request.season)).id if request.season else new_id(tx.wall)
    others = [it for it in await repo.seasons_of(tx.db, club.code) if it.id != season_id]
    if any(it.name.casefold() == name.casefold() for it in others):
        raise Refusal.of("bad_club.season_name", name=quoted(name))
    if len(others) >= MOST_SEASONS:
        raise Refusal.of("server_full.seasons", most=MOST_SEASONS)
    terms = SeasonTerms(id=season_id, name=name, first=request.first, last=request.last, best=request.best)
    await repo.save_season(tx.db, club.code, terms)


async def find_season(at: Snapshot, club: Club, id_or_name: str | None) -> SeasonTerms:
    seasons, today = await repo.seasons_of(at.db, club.code), day_in(club.zone, at.wall).isoformat()
    if id_or_name:
        for season in seasons:
            if id_or_name.strip().casefold() in (season.id, season.name.casefold()):
                return season
        raise Refusal.of("unknown_club.season", season=quoted(id_or_name))
    if not seasons:
        raise Refusal.of("unknown_club.no_season")
    return next((it for it in seasons if it.first <= today), seasons[-1])


async def season_of(
    at: Snapshot, club: Club, id_or_name: str | None, most: int | None = None, reader: str = ""
) -> Season:
    """With the first `most` lines of the table and the reader's own, or with all.

    Guests, and those removed or banned before it ended, count as rivals but have no line.
    """
    terms = await find_season(at, club, id_or_name)
    start = wall_of(date.fromisoformat(terms.first), "00:00", club.zone)
    end = wall_of(date.fromisoformat(terms.last) + timedelta(1), "00:00", club.zone)
    played = await repo.played_between(at.db, club.code, start, end)
    members = await repo.season_members(at.db, club.code, end)
    codes = [it.code for it in played]
    points = await in_thread(points_by_event, codes, await repo.placings(at.db, codes), members)
    table = await in_thread(season_table, points, terms.best, {it.id for it in members.values() if it.gone})

    def row(line: SeasonLine) -> SeasonRow:
        scores, (_, name, bot, gone) = [event.get(line.player) for event in points], members[line.player]
        dropped = dropped_from(scores, terms.best)
        return SeasonRow(**line._asdict(), scores=scores, dropped=dropped, name=name, bot=bot, left=gone)

    shown = [it for place, it in enumerate(table) if most is None or place < most or it.player == reader]
    rows = [row(it) async for it in with_pauses(shown, every=20)]
    events = [SeasonEvent(code=it.code, name=it.name, date=str(day_in(club.zone, it.began_wall))) for it in played]
    return Season(club=club.code, club_name=club.name, terms=terms, events=events, players=len(table), standings=rows)


def season_rows(season: Season) -> Iterator[list[str | float | None]]:
    """For a spreadsheet."""
    events = (f"{it.date} {it.name} ({it.code})" for it in season.events)
    yield ["rank", "name", "points", *events, "player", "bot", "left"]
    for it in season.standings:
        flags = ("yes" if flag else "no" for flag in (it.bot, it.left))
        yield [it.rank, it.name, it.points, *it.scores, it.player, *flags]
