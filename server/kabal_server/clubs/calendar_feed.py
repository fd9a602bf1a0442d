"""Coming tournaments as an iCalendar feed."""

from datetime import UTC, datetime, timedelta

from kabal_engine import GAMES
from kabal_protocol.clubs.parts import ComingEvent


def as_calendar(name: str, events: list[ComingEvent], site: str, home: str, wall: int) -> bytes:
    """Each week is an event of its own in UTC, so no calendar has to agree with the server on when the clocks change.

    `home` is the path that an event links to until its tournament has been made.
    """
    from icalendar import Calendar, Event, Timezone, vText

    calendar = Calendar()
    heading = {"prodid": "-//kabal//tournaments//EN", "version": "2.0", "name": name, "x-wr-calname": name}
    for field, text in heading.items():
        calendar.add(field, vText(text))  # Unless told, it escapes only the properties that it knows for text.
    calendar.add("refresh-interval", timedelta(hours=6), {"VALUE": "DURATION"})
    for coming in events:
        if coming.starts is None:
            continue
        link = site + (f"/t/{coming.code}" if coming.code else home)
        games = " and ".join(dict.fromkeys(GAMES[game].title for game in coming.games))
        fields = {
            "uid": f"{coming.uid}@kabal",
            "dtstamp": _moment(wall),
            "dtstart": _moment(coming.starts),
            "dtend": _moment(coming.starts + coming.length_ms),
            "summary": coming.name,
            "description": f"A solitaire {coming.format} in {games}.\n{link}",
            "url": link,
            "transp": "TRANSPARENT",
        }
        event = Event()
        for field, value in fields.items():
            event.add(field, value)
        calendar.add_component(event)
    if not calendar.subcomponents:
        # RFC 5545 wants at least one component, and this one puts nothing in anybody's diary.
        calendar.add_component(Timezone.from_tzid("UTC"))
    return bytes(calendar.to_ical())


def _moment(wall: int) -> datetime:
    return datetime.fromtimestamp(wall // 1000, UTC)
