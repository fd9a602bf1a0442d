"""Tables for spreadsheets, and calendars."""

import csv
import io

import pytest
from babel.dates import get_month_names
from icalendar import Calendar
from openpyxl import load_workbook

from kabal_server.tournaments.spreadsheet import as_csv, as_text
from tests.support.clubs import Club
from tests.support.world import http_get

NAMES = ["x;=1+1;y", "Mar 3", "=SUM(A1)", "007", "<r>&</r>", "http://a.example"]


@pytest.mark.parametrize(
    "name",
    [
        *("=1+1", " +47 1", "@ada", "＝1", "1e5", "50%", "(3)", "kr 5", "#N/A", "#REF!", "TRUE", "Sann", "wahr"),
        *("Mar 3", "3. mai", "3-Okt", "sept.2", "3 de mayo de 2030", "1月2日", "7 PM", "2 марта"),
    ],
)
def test_what_a_spreadsheet_would_convert_is_marked_as_text(name):
    assert as_text(name) == f"'{name}"


@pytest.mark.parametrize("language", ["en", "nb", "de", "fr", "fi", "pl", "el", "tr"])
def test_no_languages_dates_get_through(language):
    for width in ("wide", "abbreviated"):
        for month in get_month_names(width, locale=language).values():
            assert as_text(f"3 {month}").startswith("'"), month


@pytest.mark.parametrize("name", ["Åse", "May", "Tom 734", "p1", "Mark 3", "a-b", "x;y", "#1 fan", "Sanne"])
def test_other_names_are_left_alone(name):
    assert as_text(name) == name


@pytest.mark.parametrize("name", ["x;=1+1;y", 'x;"=1+1', "x; @a;-2", "x;Mar 3;y", "x;"])
def test_no_cell_is_a_formula_where_excel_splits_at_semicolons(name):
    text = as_csv([[1, name, 2, "id"], [2, name, 0, "id"]]).decode("utf-8-sig")
    cells = [it for row in csv.reader(io.StringIO(text, newline=""), delimiter=";") for it in row]
    assert len(cells) > 2
    assert [it for it in cells if it.lstrip(' "').startswith(("=", "+", "-", "@", "Mar"))] == []


async def test_a_workbook_has_names_as_text_and_points_as_numbers(world):
    players = await world.players(*NAMES)
    club = await Club.found(world, *players)
    await club.season()
    event = await club.played(*players)
    for path, points in ((f"tournament.xlsx?code={event.code}", 10), (f"season.xlsx?club={club.code}", 11)):
        status, headers, body = await http_get(world.url, f"/api/{path}")
        assert (status, headers["content-disposition"][-6:]) == (200, '.xlsx"')
        heading, *rows = load_workbook(io.BytesIO(body)).active.rows
        assert [it.value for it in heading[:3]] == ["rank", "name", "points"]
        assert [(row[1].value, row[1].data_type, row[1].hyperlink) for row in rows] == [(it, "s", None) for it in NAMES]
        assert [row[2].value for row in rows] == list(range(points, -1, -2))


async def test_a_calendar_with_nothing_coming_is_valid_and_its_name_is_escaped(world):
    club = await Club.found(world, name="Kabal, Oslo; vest")
    feed = await club.file("calendar.ics")
    assert {rb"NAME:Kabal\, Oslo\; vest", rb"X-WR-CALNAME:Kabal\, Oslo\; vest"} <= set(feed.splitlines())
    for empty in (feed, (await http_get(world.url, "/api/calendar.ics"))[2]):
        assert [it.name for it in Calendar.from_ical(empty).subcomponents] == ["VTIMEZONE"]
