"""Wording for a club, its season and its dailies, and for what is coming."""

from typing import Final
from urllib.parse import urlencode

from kabal_protocol.clubs.messages import Club, ClubDaily, Coming, Season
from kabal_protocol.clubs.parts import ComingEvent, Membership, SeasonRow, Weekly
from kabal_protocol.messages import Leaderboard

from .contests import labelled, titles
from .formatting import Rows, columns, day, listed, moment, short_day, without_empty_columns
from .language import headings, t, tc, tn
from .tournaments import ways_to_join
from .words import every_weekday, in_words

NO_CLUBS: Final = t("You are in no club.")
COST_OF_LEAVING: Final = t(
    "You are taken out of its coming tournaments and rank last in its season. To come back you need an invitation."
)
COST_OF_STOPPING_WEEKLY: Final = t("Its next tournament is called off, with any entries. Past results stay.")
COST_OF_ENDING_INVITATION: Final = t("The invitation that you have shared will stop working. Members stay.")
COST_OF_CLOSING: Final = t("Everyone leaves, and the coming tournaments are called off. This cannot be undone.")
COST_OF_DROPPING_SEASON: Final = t("Its table goes. The tournaments and their results stay.")
LATEST_EVENTS_SHOWN: Final = 6
_ROLES: Final = {
    "organiser": t("You organise it."),
    "member": t("You are a member."),
    "removed": t("You have been removed."),
}


def invitation_link(club: Club, server: str) -> str:
    return f"{server}/i/{club.invitation}"


def describe_club_invitation(club: Club, server: str) -> str:
    if not club.invitation:
        return t("The club takes no new members just now.")
    return ways_to_join(invitation_link(club, server), f"kabal club join {club.invitation} --server {server}")


def calendar_line(server: str, club: str | None, coming: Coming) -> str:
    query = urlencode({name: value for name, value in {"club": club, "key": coming.calendar_key}.items() if value})
    link = f"{server}/api/calendar.ics?{query}".rstrip("?")
    return t("Calendar: {link}", link=link)


def describe_standing(club: Club) -> str:
    size = (
        tc("club", "It has closed.")
        if club.closed
        else tn("It has {count} member.", "It has {count} members.", club.size)
    )
    return " ".join([size, _ROLES.get(club.role or "", t("You are not a member."))])


def describe_weekly(weekly: Weekly) -> str:
    when = t("{weekday} at {time}", weekday=every_weekday(weekly.weekday), time=weekly.time)
    terms = f"{weekly.name}: {when}, {in_words(weekly.settings.format)}, {titles(weekly.settings.games)}"
    return f"{terms} ({in_words('paused')})" if weekly.paused else terms


def describe_club(club: Club) -> str:
    organisers = [labelled(it) for it in club.members or [] if it.organiser]
    others = [labelled(it) for it in club.members or [] if not it.organiser]
    people = {
        t("Organisers"): organisers,
        t("Members"): others,
        tc("players", "Removed"): [labelled(it) for it in club.removed or []],
    }
    lines = [f"{club.name} ({club.code})", club.about]
    lines.append(" ".join([describe_standing(club), t("Its times are those of {zone}.", zone=club.zone)]))
    lines += [f"{label}: {listed(names)}" for label, names in people.items() if names]
    lines += [
        t("Weekly {number}. {weekly}", number=number, weekly=weekly)
        for number, weekly in enumerate(map(describe_weekly, club.weeklies), 1)
    ]
    for it in club.seasons:
        first, last = day(it.first), day(it.last)
        lines.append(
            t("Season {name}: {first} to {last}, best {best}", name=it.name, first=first, last=last, best=it.best)
        )
    return "\n".join(filter(None, lines))


def clubs_rows(clubs: list[Membership]) -> Rows:
    return [headings("Code", "Name", "Role"), *([it.code, it.name, in_words(it.role)] for it in clubs)]


def members_rows(club: Club) -> Rows:
    rows = [[labelled(it), in_words("organiser" if it.organiser else "member")] for it in club.members or []]
    return [headings("Player", "Role"), *rows, *([labelled(it), in_words("removed")] for it in club.removed or [])]


def coming_rows(coming: Coming) -> Rows:
    def cells(it: ComingEvent) -> list[str]:
        start = t("under way") if it.state not in (None, "open") else moment(it.starts) if it.starts else t("by hand")
        return [start, it.name, in_words(it.format), it.code or "", str(it.entrants) if it.code else ""]

    return without_empty_columns([headings("Start", "Name", "Format", "Code", "Players"), *map(cells, coming.events)])


def describe_coming(coming: Coming) -> str:
    return columns(coming_rows(coming)) if coming.events else t("Nothing is planned.")


def season_heading(season: Season) -> str:
    terms = season.terms
    first, last = day(terms.first), day(terms.last)
    return t(
        "{name}, {first} to {last}. Best {best} of {events} so far.",
        name=terms.name,
        first=first,
        last=last,
        best=terms.best,
        events=len(season.events),
    )


def season_rows(season: Season) -> Rows:
    """With the latest tournaments' scores. One in brackets does not count."""
    places = range(len(season.events))[-LATEST_EVENTS_SHOWN:]

    def cells(row: SeasonRow) -> list[str]:
        scores = [f"({row.scores[it]})" if it in row.dropped else str(row.scores[it] or "-") for it in places]
        name = t("{name} (has left)", name=labelled(row)) if row.left else labelled(row)
        return [str(row.rank), name, str(row.points), *scores]

    dates = [short_day(season.events[it].date) for it in places]
    return [["#", tc("column", "Player"), tc("column", "Points"), *dates], *map(cells, season.standings)]


def describe_season(season: Season) -> str:
    table = columns(season_rows(season)) if season.standings else t("No tournament of this season has finished.")
    cut = len(season.standings) < season.players or len(season.events) > LATEST_EVENTS_SHOWN
    return "\n".join(
        [f"{season.club_name}: {season_heading(season)}", table, *[t("The whole table: --out FILE.xlsx")] * cut]
    )


def as_board(daily: ClubDaily) -> Leaderboard:
    entries = daily.entries
    return Leaderboard(
        game=daily.game, board="daily", date=daily.date, total=len(entries), entries=entries, before=None, after=None
    )
