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
from kabal_server.core.database import each_made
from kabal_server.core.ids import new_id
from kabal_server.core.transaction import Snapshot, Transaction
from kabal_server.core.turns import in_thread

from . import repo
from .club import Club
from .local_time import day_in, wall_of
from .season_table import points_by_rank, season_table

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


async def season_of(at: Snapshot, club: Club, id_or_name: str | None) -> Season:
    """With the whole table. Guests, and those removed or banned before it ended, count as rivals but have no line."""
    terms = await find_season(at, club, id_or_name)
    start = wall_of(date.fromisoformat(terms.first), "00:00", club.zone)
    end = wall_of(date.fromisoformat(terms.last) + timedelta(1), "00:00", club.zone)
    played = await repo.played_between(at.db, club.code, start, end)
    sizes: dict[str, dict[int, int]] = {it.code: {} for it in played}
    for code, rank, players in await repo.rank_sizes(at.db, list(sizes)):
        sizes[code][rank] = players
    worth = {code: points_by_rank(players_by_rank) for code, players_by_rank in sizes.items()}
    everyone = await repo.members_of(at.db, club.code)
    gone = {it.id for it in everyone if it.gone_wall is not None and it.gone_wall < end}
    members = {it.id: it for it in everyone if it.id not in gone or it.role == "left"}
    points: dict[str, dict[str, int]] = {it.code: {} for it in played}
    for code, player_id, rank in await repo.placings(at.db, club.code, list(sizes), end):
        if player_id in members:
            points[code][player_id] = worth[code][rank]
    rows = await each_made(
        lambda it: SeasonRow(
            **it._asdict(), name=members[it.player].name, bot=members[it.player].bot, left=it.player in gone
        ),
        await in_thread(season_table, list(points.values()), terms.best, gone),
    )
    events = [SeasonEvent(code=it.code, name=it.name, date=str(day_in(club.zone, it.began_wall))) for it in played]
    return Season(club=club.code, club_name=club.name, terms=terms, events=events, players=len(rows), standings=rows)


def season_rows(season: Season) -> Iterator[list[str | float | None]]:
    """For a spreadsheet."""
    events = (f"{it.date} {it.name} ({it.code})" for it in season.events)
    yield ["rank", "name", "points", *events, "player", "bot", "left"]
    for it in season.standings:
        yield [
            it.rank,
            it.name,
            it.points,
            *it.scores,
            it.player,
            *("yes" if flag else "no" for flag in (it.bot, it.left)),
        ]
