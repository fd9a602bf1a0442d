from zoneinfo import ZoneInfo

import pytest

from kabal_engine import Refusal
from kabal_server.clubs import zones
from kabal_server.clubs.zones import find_zone
from tests.support.clock import wall
from tests.support.clubs import Club
from tests.support.events import Event


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("Zürich", "Europe/Zurich"),
        ("Zu\u0308rich", "Europe/Zurich"),
        ("São Paulo", "America/Sao_Paulo"),
        ("America/São Paulo", "America/Sao_Paulo"),
        ("İstanbul", "Europe/Istanbul"),
        ("St. John's", "America/St_Johns"),
        ("port au prince", "America/Port-au-Prince"),
        ("'Europe / Oslo'.", "Europe/Oslo"),
        ("America/Argentina/San_Juan", "America/Argentina/San_Juan"),
        ("Etc/GMT-1", "Etc/GMT-1"),
        ("Etc/GMT+1", "Etc/GMT+1"),
        ("utc", "UTC"),
    ],
)
def test_a_zone_as_people_write_it(typed, zone):
    assert find_zone(typed) == zone


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("EST", "America/New_York"),
        ("WEST", "Europe/Lisbon"),
        ("San Juan", "America/Puerto_Rico, America/Argentina/San_Juan"),
        ("Córdoba", "Europe/Madrid"),
        ("GMT", "Europe/London"),
        ("Zuerich", "Europe/Zurich"),
        ("Europa/Oslo", "Europe/Oslo"),
        ("UTC+1", "Europe/Oslo"),
    ],
)
def test_a_doubtful_zone_is_refused_with_those_that_may_be_meant(typed, meant):
    with pytest.raises(Refusal, match=meant):
        find_zone(typed)


def test_every_zone_that_is_suggested_is_accepted():
    for name in " ".join(zones._AMBIGUOUS.values()).split():
        assert ZoneInfo(find_zone(name)).key == name


async def test_a_club_whose_stored_zone_would_now_be_refused_can_still_be_changed(world):
    club = await Club.found(world)
    await world.node.store.write(lambda db: db.run("UPDATE clubs SET zone = 'EST'"))
    assert (await club.manage("set", name="New", zone="EST"))["name"] == "New"


async def this_week(world, club):
    code = (await club.read("coming"))["events"][0]["code"]
    return Event(world, club.organiser, await club.organiser.ask("tournament", code=code))


async def test_a_new_zone_moves_the_coming_week_with_its_edits_and_its_links(world):
    ada = await world.player("ada")
    club = await Club.found(world, zone="Oslo")
    await club.weekly()
    event = await this_week(world, club)
    await event.direct("set", name="Easter special", settings={"rounds": 5})
    await club.manage("set", zone="New York")
    shown = await event.join(ada)
    assert (shown["name"], shown["settings"]["rounds"], shown["state"]) == ("Easter special", 5, "open")
    assert await club.made() == [wall("2030-03-15T23:00")]
    await world.wait_until("2030-03-16T10:59")
    assert len(await club.made()) == 1
    await world.wait(65)
    assert (await club.made())[1:] == [wall("2030-03-22T23:00")]


@pytest.mark.parametrize("why", ["moved by hand", "entered", "would be past"])
async def test_a_new_zone_leaves_a_time_that_people_count_on(world, why):
    club = await Club.found(world)
    await club.weekly()
    event, starts = await this_week(world, club), wall("2030-03-15T19:00")
    if why == "moved by hand":
        await event.direct("set", settings={"starts": (starts := wall("2030-03-15T20:00"))})
    elif why == "entered":
        await event.join(club.organiser)
    else:
        await world.wait_until("2030-03-15T12:00")
    await club.manage("set", zone="Tokyo")
    await world.wait(5)
    first, second, *_ = (await club.read("coming"))["events"]
    assert (first["code"], first["starts"], second["starts"]) == (event.code, starts, wall("2030-03-22T10:00"))


async def test_a_new_zone_in_which_this_week_is_still_to_come_does_not_lose_it(world):
    club = await Club.found(world, zone="Tokyo")
    await club.weekly(weekday="thursday")
    await club.manage("set", zone="Oslo")
    await world.wait(5)
    assert sorted(await club.made()) == [wall("2030-03-14T18:00"), wall("2030-03-21T18:00")]
    await world.wait_until("2030-03-15T07:00")
    assert len(await club.made()) == 2
