"""What clubs have over HTTP besides their queries: links that unfurl in a chat, a season's table, and calendars."""

from functools import partial
from typing import Final

from starlette.requests import Request
from starlette.responses import Response

from kabal_protocol.clubs import messages
from kabal_protocol.clubs.parts import ComingEvent
from kabal_server.core.routing import Router
from kabal_server.core.transaction import Snapshot, Transactions
from kabal_server.core.turns import in_thread
from kabal_server.core.unfurl import unfurling_page
from kabal_server.core.web import site_of
from kabal_server.tournaments.spreadsheet import FORMS, Form, as_download

from . import coming, seasons, views
from .access import find_club
from .calendar_feed import as_calendar
from .open_arena import OpenArena

MOST_IN_CALENDAR: Final = 100
PAST_IN_CALENDAR: Final = 10


def register(router: Router, transactions: Transactions, arena: OpenArena) -> None:
    async def link(request: Request) -> Response:
        club = await transactions.read_now(_public, request.path_params["code"])
        summary = f"A solitaire club with {club.size} member{'s' * (club.size != 1)}. {club.about}".strip()
        title = f"Join {club.name}" if request["path"].startswith("/i/") else club.name
        return unfurling_page(request, title, summary)

    router.path("/c/{code}", code_in="code")(link)
    router.path("/i/{code}", code_in="code")(link)

    async def table(form: Form, request: Request) -> Response:
        asked = request.query_params
        season = await transactions.read_now(_season, asked.get("club", ""), asked.get("season") or None)
        return await as_download(seasons.season_rows(season), f"kabal-season-{season.terms.first}", form)

    for form in FORMS:
        router.path(f"/api/season.{form}", code_in="club")(partial(table, form))

    async def agenda(at: Snapshot, typed_club: str | None) -> tuple[str, list[ComingEvent], str, int]:
        if typed_club is None:
            return "kabal", await coming.on_server(at, arena, MOST_IN_CALENDAR), "/#/tournaments", at.wall
        club = await find_club(at.db, typed_club)
        return club.name, await coming.in_club(at, club, past=PAST_IN_CALENDAR), f"/c/{club.code}", at.wall

    @router.path("/api/calendar.ics", code_in="club")
    async def calendar(request: Request) -> Response:
        name, events, home, wall = await transactions.read_now(agenda, request.query_params.get("club") or None)
        feed = await in_thread(as_calendar, name, events, site_of(request), home, wall)
        return Response(feed, media_type="text/calendar")


async def _public(at: Snapshot, typed_code: str) -> messages.Club:
    return await views.shown_to(at.db, await find_club(at.db, typed_code), "")


async def _season(at: Snapshot, typed_club: str, season: str | None) -> messages.Season:
    return await seasons.season_of(at, await find_club(at.db, typed_club), season)
