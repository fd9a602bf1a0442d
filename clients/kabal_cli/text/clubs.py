"""Wording for a club, its season and its dailies, and for what is coming."""

from typing import Final

from kabal_protocol.clubs.messages import Club, ClubDaily, Coming, Season
from kabal_protocol.clubs.parts import ComingEvent, Membership, SeasonRow, Weekly
from kabal_protocol.messages import Leaderboard

from .contests import labelled, title
from .formatting import Rows, columns, counted, listed, moment, without_empty_columns

NO_CLUBS: Final = "You are in no club."
COST_OF_LEAVING: Final = "Your results stay. To come back you will need an invitation."
COST_OF_STOPPING_WEEKLY: Final = "Its next tournament is called off, with any entries. Past results stay."
COST_OF_ENDING_INVITATION: Final = "The invitation that you have shared will stop working. Members stay."
COST_OF_CLOSING: Final = "Everyone leaves, and the coming tournaments are called off. This cannot be undone."
COST_OF_DROPPING_SEASON: Final = "Its table goes. The tournaments and their results stay."
LATEST_EVENTS_SHOWN: Final = 6
_ROLES: Final = {"organiser": "You organise it.", "member": "You are a member.", "removed": "You have been removed."}


def invitation_link(club: Club, server: str) -> str:
    return f"{server}/i/{club.invitation}"


def describe_club_invitation(club: Club, server: str) -> str:
    if not club.invitation:
        return "The club takes no new members just now."
    return f"To join:  {invitation_link(club, server)}\n      or  kabal club join {club.invitation} --server {server}"


def calendar_line(server: str, club: str | None) -> str:
    return f"Calendar: {server}/api/calendar.ics{f'?club={club}' if club else ''}"


def describe_standing(club: Club) -> str:
    size = "It has closed." if club.closed else f"It has {counted(club.size, 'member')}."
    return f"{size} {_ROLES.get(club.role or '', 'You are not a member.')}"


def describe_weekly(weekly: Weekly) -> str:
    games = " and ".join(map(title, dict.fromkeys(weekly.settings.games)))
    terms = f"{weekly.weekday.title()}s at {weekly.time}, {weekly.settings.format}, {games}"
    return f"{weekly.name}: {terms}{' (paused)' * weekly.paused}"


def describe_club(club: Club) -> str:
    organisers = [labelled(it) for it in club.members or [] if it.organiser]
    others = [labelled(it) for it in club.members or [] if not it.organiser]
    people = {"Organisers": organisers, "Members": others, "Removed": [labelled(it) for it in club.removed or []]}
    lines = [f"{club.name} ({club.code})", club.about, f"{describe_standing(club)} Its times are those of {club.zone}."]
    lines += [f"{label}: {listed(names)}" for label, names in people.items() if names]
    lines += [f"Weekly {number}. {describe_weekly(it)}" for number, it in enumerate(club.weeklies, 1)]
    lines += [f"Season {it.name}: {it.first} to {it.last}, best {it.best}" for it in club.seasons]
    return "\n".join(filter(None, lines))


def clubs_rows(clubs: list[Membership]) -> Rows:
    return [["Code", "Name", "Role"], *([it.code, it.name, it.role] for it in clubs)]


def members_rows(club: Club) -> Rows:
    rows = [[labelled(it), "organiser" if it.organiser else "member"] for it in club.members or []]
    return [["Player", "Role"], *rows, *([labelled(it), "removed"] for it in club.removed or [])]


def coming_rows(coming: Coming) -> Rows:
    def cells(it: ComingEvent) -> list[str]:
        start = "under way" if it.state not in (None, "open") else moment(it.starts) if it.starts else "by hand"
        return [start, it.name, it.format, it.code or "", str(it.entrants) if it.code else ""]

    return without_empty_columns([["Start", "Name", "Format", "Code", "Players"], *map(cells, coming.events)])


def describe_coming(coming: Coming) -> str:
    return columns(coming_rows(coming)) if coming.events else "Nothing is planned."


def season_heading(season: Season) -> str:
    terms = season.terms
    return f"{terms.name}, {terms.first} to {terms.last}. Best {terms.best} of {len(season.events)} so far."


def season_rows(season: Season) -> Rows:
    """With the latest tournaments' scores. One in brackets does not count."""
    places = range(len(season.events))[-LATEST_EVENTS_SHOWN:]

    def cells(row: SeasonRow) -> list[str]:
        scores = [f"({row.scores[it]})" if it in row.dropped else str(row.scores[it] or "-") for it in places]
        return [str(row.rank), labelled(row), str(row.points), *scores]

    return [["#", "Player", "Points", *(season.events[it].date[5:] for it in places)], *map(cells, season.standings)]


def describe_season(season: Season) -> str:
    table = columns(season_rows(season)) if season.standings else "No tournament of this season has finished."
    cut = len(season.standings) < season.players or len(season.events) > LATEST_EVENTS_SHOWN
    return f"{season.club_name}: {season_heading(season)}\n{table}" + "\nThe whole table: --csv FILE" * cut


def as_board(daily: ClubDaily) -> Leaderboard:
    entries = daily.entries
    return Leaderboard(
        game=daily.game, board="daily", date=daily.date, total=len(entries), entries=entries, before=None, after=None
    )
