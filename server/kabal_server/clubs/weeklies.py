"""Tournaments that a club holds every week. One at a time is made, and open for entry."""

from collections.abc import Iterator
from itertools import dropwhile
from typing import Final

from kabal_engine import Refusal
from kabal_engine.refusal import quoted
from kabal_protocol.clubs.requests import AddWeekly
from kabal_protocol.tournaments.parts import TournamentSettings
from kabal_server.accounts.names import MAX_TITLE_LENGTH, clean_name
from kabal_server.core.ids import new_id
from kabal_server.core.transaction import Snapshot, Transaction
from kabal_server.tournaments import repo as tournaments_repo
from kabal_server.tournaments.choices import chosen
from kabal_server.tournaments.lifecycle import Tournaments

from . import repo
from .club import Club, Weekly
from .hosting import MOST_UNFINISHED, Hosting
from .local_time import Occurrence, weekly_after

MOST_WEEKLIES: Final = 7
MOST_EMPTY_WEEKS: Final = 8
"""A weekly pauses itself after so many, or a forgotten club would make tournaments for ever."""
HOUR_MS: Final = 3_600_000
NEXT_MADE_AFTER_MS: Final = 12 * HOUR_MS
"""So that nobody enters next week's in mistake for tonight's."""
RETRY_MS: Final = 60_000
USUAL_BREAK_MS: Final = 30_000
"""Unless told otherwise its rounds are timed, for no organiser may be there."""
_MONTHS: Final = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


def title_of(weekly: Weekly, occurrence: Occurrence) -> str:
    return f"{weekly.name}, {occurrence.day.day} {_MONTHS[occurrence.day.month - 1]}"


async def still_to_make(at: Snapshot, club: Club, weekly: Weekly) -> Iterator[Occurrence]:
    """A week that passed while the server was down is not made up for."""
    latest = await repo.latest_made(at.db, weekly.id)
    coming = weekly_after(at.wall, weekly.weekday, weekly.local_time, club.zone)
    return dropwhile(lambda it: latest is not None and it.day.isoformat() <= latest.slot, coming)


async def find_weekly(at: Snapshot, club: Club, weekly_id: str) -> Weekly:
    for weekly in await repo.weeklies_of(at.db, club.code):
        if weekly.id == weekly_id:
            return weekly
    raise Refusal.of("unknown_club.weekly", weekly=quoted(weekly_id))


class Weeklies:
    def __init__(self, tournaments: Tournaments, hosting: Hosting, most_tournaments: int) -> None:
        self._tournaments, self._hosting, self._most_tournaments = tournaments, hosting, most_tournaments

    async def add(self, tx: Transaction, club: Club, request: AddWeekly) -> None:
        if request.deals or request.starts:
            raise Refusal.of("bad_club.weekly_terms")
        name = clean_name(request.name, MAX_TITLE_LENGTH - len(", 30 Sep"))
        defaults = TournamentSettings(format=request.format, games=[], timed=True, break_ms=USUAL_BREAK_MS)
        settings = chosen(defaults, request, tx.wall)
        others = await repo.weeklies_of(tx.db, club.code)
        if any((it.weekday, it.local_time) == (request.weekday, request.time) for it in others):
            raise Refusal.of("bad_club.same_time")
        if len(others) >= MOST_WEEKLIES:
            raise Refusal.of("server_full.weeklies", most=MOST_WEEKLIES)
        weekly = Weekly(new_id(tx.wall), club.code, name, request.weekday, request.time, settings, tx.wall)
        await repo.add_weekly(tx.db, weekly)
        await self._make_next(tx, club, weekly)

    async def pause(self, tx: Transaction, weekly: Weekly) -> None:
        """Its next tournament is called off, if that has not started."""
        latest = await repo.latest_made(tx.db, weekly.id)
        if latest and await self._hosting.call_off(tx, latest.tournament):
            await repo.forget_made(tx.db, latest.tournament)
        weekly.due_wall = None
        await repo.save_weekly(tx.db, weekly)

    async def resume(self, tx: Transaction, club: Club, weekly: Weekly) -> None:
        if weekly.due_wall is None:
            weekly.empty_weeks = 0
            await self._make_next(tx, club, weekly)

    async def drop(self, tx: Transaction, weekly: Weekly) -> None:
        await self.pause(tx, weekly)
        await repo.delete_weekly(tx.db, weekly.id)

    async def rezone(self, tx: Transaction, club: Club) -> None:
        """The club's zone has changed, so a tournament that nobody has entered yet is made again at the right time."""
        for weekly in await repo.weeklies_of(tx.db, club.code):
            latest = await repo.latest_made(tx.db, weekly.id)
            if weekly.due_wall is None or (latest and await tournaments_repo.count_entrants(tx.db, latest.tournament)):
                continue
            await self.pause(tx, weekly)
            await self.resume(tx, club, weekly)

    async def make_due(self, tx: Transaction, club_code: str) -> None:
        """It may be called at any time, by any node, any number of times."""
        club = await repo.club_by_code(tx.db, club_code)
        for weekly in await repo.weeklies_of(tx.db, club_code):
            if weekly.due_wall is not None and weekly.due_wall <= tx.wall:
                await self._make_next(tx, club, weekly)

    async def _make_next(self, tx: Transaction, club: Club, weekly: Weekly) -> None:
        latest = await repo.latest_made(tx.db, weekly.id)
        if latest and await tournaments_repo.count_entrants(tx.db, latest.tournament):
            weekly.empty_weeks = 0
        occurrence = next(await still_to_make(tx, club, weekly))
        # Weeklies that are days away must not use up the room that tonight's tournaments need.
        soon = occurrence.starts - tx.wall <= HOUR_MS
        room = self._most_tournaments if soon else self._most_tournaments // 2
        piled_up = len(await repo.unfinished_tournaments(tx.db, club.code)) >= MOST_UNFINISHED + MOST_WEEKLIES
        if weekly.empty_weeks >= MOST_EMPTY_WEEKS:
            weekly.due_wall = None
        elif piled_up or await tournaments_repo.count_unfinished(tx.db) >= room:
            weekly.due_wall = tx.wall + RETRY_MS if soon else min(tx.wall + HOUR_MS, occurrence.starts - HOUR_MS)
        else:
            settings = weekly.settings.model_copy(update={"starts": occurrence.starts})
            organisers = await repo.organisers_of(tx.db, club.code)
            made = await self._tournaments.create(
                tx, title_of(weekly, occurrence), settings, organisers, club=club.code
            )
            await repo.add_made(tx.db, repo.Made(weekly.id, occurrence.day.isoformat(), made.code))
            weekly.due_wall = occurrence.starts + NEXT_MADE_AFTER_MS
            weekly.empty_weeks += 1
        await repo.save_weekly(tx.db, weekly)
