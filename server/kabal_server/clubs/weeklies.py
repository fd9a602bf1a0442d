"""Tournaments that a club holds every week. One at a time is made, and open for entry."""

from collections.abc import Iterator
from datetime import date
from typing import Final

from kabal_engine import Refusal
from kabal_engine.refusal import quoted
from kabal_protocol.clubs.requests import AddWeekly
from kabal_protocol.tournaments.parts import TournamentSettings
from kabal_protocol.tournaments.requests import Choices, Direct
from kabal_server.accounts.names import MAX_TITLE_LENGTH, clean_name
from kabal_server.core.ids import new_id
from kabal_server.core.transaction import Snapshot, Transaction
from kabal_server.tournaments import repo as tournaments_repo
from kabal_server.tournaments.choices import chosen
from kabal_server.tournaments.lifecycle import Tournaments
from kabal_server.tournaments.rulings import Rulings

from . import repo
from .club import Club, Weekly
from .hosting import MOST_UNFINISHED
from .local_time import Occurrence, wall_of, weekly_after
from .wrong_clock import free_slots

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


def terms_of(weekly: Weekly, occurrence: Occurrence) -> tuple[str, TournamentSettings]:
    """The name and the settings of that week's tournament."""
    name = f"{weekly.name}, {occurrence.day.day} {_MONTHS[occurrence.day.month - 1]}"
    return name, weekly.settings.model_copy(update={"starts": occurrence.starts})


async def still_to_make(at: Snapshot, club: Club, weekly: Weekly) -> Iterator[Occurrence]:
    """A week that passed while the server was down is not made up for."""
    made = await repo.made_from(at.db, weekly.id, _first(at, club, weekly).slot)
    return (it for it in weekly_after(at.wall, weekly.weekday, weekly.local_time, club.zone) if it.slot not in made)


def _first(at: Snapshot, club: Club, weekly: Weekly) -> Occurrence:
    return next(weekly_after(at.wall, weekly.weekday, weekly.local_time, club.zone))


async def _unfinished(at: Snapshot, weekly: Weekly) -> list[repo.Made]:
    made = await repo.made_among(at.db, await tournaments_repo.unfinished_in_club(at.db, weekly.club))
    return [it for it in made if it.schedule == weekly.id]


async def find_weekly(at: Snapshot, club: Club, weekly_id: str) -> Weekly:
    for weekly in await repo.weeklies_of(at.db, club.code):
        if weekly.id == weekly_id:
            return weekly
    raise Refusal.of("unknown_club.weekly", weekly=quoted(weekly_id))


class Weeklies:
    def __init__(self, tournaments: Tournaments, rulings: Rulings) -> None:
        self._tournaments, self._rulings = tournaments, rulings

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
        await self._make_next(tx, club, weekly)

    async def pause(self, tx: Transaction, weekly: Weekly) -> None:
        """Its next tournament is called off, if that has not started."""
        for made in await _unfinished(tx, weekly):
            if await self._tournaments.call_off(tx, made.tournament):
                await repo.forget_made(tx.db, made.tournament)
        weekly.due_wall = None
        await repo.save_weekly(tx.db, weekly)

    async def resume(self, tx: Transaction, club: Club, weekly: Weekly) -> None:
        if weekly.due_wall is None:
            weekly.empty_weeks = 0
            await self._make_next(tx, club, weekly)

    async def drop(self, tx: Transaction, weekly: Weekly) -> None:
        await self.pause(tx, weekly)
        await repo.delete_weekly(tx.db, weekly.id)

    async def rezone(self, tx: Transaction, club: Club, old_zone: str, organiser_id: str) -> None:
        """A coming tournament moves with the clocks, unless its time has been set by hand or people count on it."""
        for weekly in await repo.weeklies_of(tx.db, club.code):
            for made in await _unfinished(tx, weekly):
                tournament = await tournaments_repo.tournament_by_code(tx.db, made.tournament)
                day = date.fromisoformat(made.slot)
                old, new = wall_of(day, weekly.local_time, old_zone), wall_of(day, weekly.local_time, club.zone)
                moves = tournament.state == "open" and tournament.settings.starts == old and tx.wall < new != old
                if moves and not await tournaments_repo.count_entrants(tx.db, made.tournament):
                    move = Direct(code=made.tournament, action="set", settings=Choices(starts=new))
                    await self._rulings.direct(tx, organiser_id, move)
                    weekly.due_wall = new + NEXT_MADE_AFTER_MS
            await self._catch_up(tx, club, weekly)

    async def mend(self, tx: Transaction, club_code: str) -> None:
        """After the clock has been wrong."""
        club = await repo.club_by_code(tx.db, club_code)
        for weekly in await repo.weeklies_of(tx.db, club_code):
            await free_slots(tx, self._tournaments, weekly.id, _first(tx, club, weekly).slot)
            await self._catch_up(tx, club, weekly)

    async def make_due(self, tx: Transaction, club_code: str) -> None:
        """It may be called at any time, by any node, any number of times."""
        club = await repo.club_by_code(tx.db, club_code)
        for weekly in await repo.weeklies_of(tx.db, club_code):
            if weekly.due_wall is not None and weekly.due_wall <= tx.wall:
                await self._make_next(tx, club, weekly)

    async def _catch_up(self, tx: Transaction, club: Club, weekly: Weekly) -> None:
        """So that it sleeps through no week."""
        first = _first(tx, club, weekly)
        if weekly.due_wall is not None and weekly.due_wall > first.starts:
            unmade = next(await still_to_make(tx, club, weekly)) == first
            weekly.due_wall = tx.wall if unmade else min(weekly.due_wall, first.starts + NEXT_MADE_AFTER_MS)
        await repo.save_weekly(tx.db, weekly)

    async def _make_next(self, tx: Transaction, club: Club, weekly: Weekly) -> None:
        first = _first(tx, club, weekly)
        if any(it.slot == first.slot for it in await _unfinished(tx, weekly)):
            weekly.due_wall = first.starts + NEXT_MADE_AFTER_MS
            await repo.save_weekly(tx.db, weekly)
            return
        occurrence = next(await still_to_make(tx, club, weekly))
        latest = await repo.made_before(tx.db, weekly.id, occurrence.slot)
        if latest and await tournaments_repo.count_entrants(tx.db, latest):
            weekly.empty_weeks = 0
        if weekly.empty_weeks >= MOST_EMPTY_WEEKS:
            weekly.due_wall = None
        elif len(await tournaments_repo.unfinished_in_club(tx.db, club.code)) >= MOST_UNFINISHED + MOST_WEEKLIES:
            soon = occurrence.starts - tx.wall <= HOUR_MS
            weekly.due_wall = tx.wall + RETRY_MS if soon else min(tx.wall + HOUR_MS, occurrence.starts - HOUR_MS)
        else:
            organisers = await repo.organisers_of(tx.db, club.code)
            made = await self._tournaments.create(tx, *terms_of(weekly, occurrence), organisers, club=club.code)
            await repo.add_made(tx.db, repo.Made(weekly.id, occurrence.slot, made.code))
            weekly.due_wall = occurrence.starts + NEXT_MADE_AFTER_MS
            weekly.empty_weeks += 1
        await repo.save_weekly(tx.db, weekly)
