"""Weekly tournaments and the server's own arena. The clock starts on Thursday 14 March 2030, at noon UTC."""

import asyncio

import pytest
from icalendar import Calendar

from kabal_server.clubs import weeklies
from tests.support.clock import wall
from tests.support.clubs import Club
from tests.support.events import Event
from tests.support.world import World, http_get


async def test_a_weekly_keeps_its_local_time_and_is_made_once_through_restarts(world):
    club = await Club.found(world, zone="Europe/Oslo")
    await club.weekly()
    for moment in ("03-15T17:59", "03-16T07:00", "03-23T07:00", "03-30T07:00"):
        await world.wait_until(f"2030-{moment}")
        await world.restart()
        await world.wait(5)
    await world.restart(down_for=21 * 86_400)
    await world.wait(5)
    days = ["03-15T18:00", "03-22T18:00", "03-29T18:00", "04-05T17:00", "04-26T17:00"]
    assert await club.made() == [wall(f"2030-{it}") for it in days]


@pytest.mark.settings(arena_hours=24)
async def test_two_nodes_make_each_tournament_once(world, tmp_path):
    club = await Club.found(world)
    await club.weekly()
    if not world.settings.get("database"):
        nodes = [world]
    else:
        nodes = [world, World(tmp_path / "other", **{**world.settings, "port": 0})]
        await nodes[1].start()
    for _ in range(3):
        await asyncio.gather(*(node.wait(7 * 86_400) for node in nodes))
    assert len(set(await club.made())) == len(await club.made()) == 4
    assert len(await world.query("SELECT code FROM tournaments WHERE club IS NULL")) == 3
    for node in nodes[1:]:
        await node.close()


async def test_a_weekly_runs_with_no_organiser_there(world):
    ada, bob = await world.players("ada", "bob")
    club = await Club.found(world, ada, bob)
    await club.weekly(weekday="thursday", time="12:01", rounds=2)
    await world.drop(club.organiser)
    code = (await club.read("coming"))["events"][0]["code"]
    event = Event(world, None, {"code": code, "join_code": code})
    await event.join(ada, bob)
    for seconds in (60, 30):
        await world.wait(seconds)
        await event.dealt(ada, bob)
        await event.finish(bob, ada)
    assert ((await event.state())["name"], await event.points()) == ("Evening, 14 Mar", [("bob", 4), ("ada", 0)])


async def test_pausing_skipping_and_moving_a_weekly(world):
    club = await Club.found(world)
    weekly = await club.weekly()

    async def coming():
        return [(it["starts"], it["code"] is not None) for it in (await club.read("coming"))["events"][:2]]

    await club.manage("pause_weekly", weekly=weekly)
    assert await coming() == []
    for _ in range(2):
        await club.manage("resume_weekly", weekly=weekly)
    assert await coming() == [(wall("2030-03-15T19:00"), True), (wall("2030-03-22T19:00"), False)]
    await club.manage("set", zone="Asia/Tokyo")
    assert await coming() == [(wall("2030-03-15T10:00"), True), (wall("2030-03-22T10:00"), False)]
    await club.organiser.ask("direct", code=(await club.read("coming"))["events"][0]["code"], action="finish")
    await world.wait(10)
    assert (await coming())[0] == (wall("2030-03-22T10:00"), False)
    assert (await club.manage("drop_weekly", weekly=weekly))["weeklies"] == []
    assert await coming() == []


async def test_a_weekly_that_nobody_enters_pauses_itself(world):
    club = await Club.found(world)
    await club.weekly()
    for _ in range(weeklies.MOST_EMPTY_WEEKS + 2):
        await world.wait(7 * 86_400)
    assert len(await club.made()) == weeklies.MOST_EMPTY_WEEKS
    assert (await world.get(f"/api/club?code={club.code}"))[1]["weeklies"][0]["paused"]


async def test_a_clubs_calendar_keeps_each_weeks_identity_and_its_text(world):
    club = await Club.found(world, name="Åse; Ørn, \\ og venner", zone="Europe/Oslo")
    await club.weekly(name="END:VEVENT, ø;" * 3)
    await club.event()

    async def events():
        feed = await club.file("calendar.ics", X_Forwarded_Proto="https", X_Forwarded_Host="kabal.example")
        assert max(map(len, feed.split(b"\r\n"))) <= 75
        assert "X-WR-CALNAME:Åse" in feed.decode()
        return {it["uid"]: it for it in Calendar.from_ical(feed).walk("VEVENT")}

    before = await events()
    (_, first), (uid, second), *later = before.items()
    assert first["summary"] == "END:VEVENT, ø;" * 3 + ", 15 Mar"
    assert [f"{it.start:%d %H:%M %Z}" for _, it in later[:2]] == ["29 18:00 UTC", "05 17:00 UTC"]
    assert second["url"] == f"https://kabal.example/c/{club.code}"
    await world.wait_until("2030-03-16T07:00")
    made = (await events())[uid]
    assert (made.start, made["url"][:24]) == (second.start, "https://kabal.example/t/")


async def test_a_server_holds_an_arena_by_itself_only_once_it_is_public(world):
    await world.wait(5)
    assert (await world.get("/api/coming"))[1]["events"] == []
    for _ in range(2):
        await world.restart(proxies="10.0.0.1")
        await world.wait(5)
    first, second = (await world.get("/api/coming?limit=2"))[1]["events"]
    assert (first["starts"], second["starts"]) == (wall("2030-03-14T15:00"), wall("2030-03-14T18:00"))
    assert (first["games"] != second["games"], second["code"]) == (True, None)
    assert f"/t/{first['code']}".encode() in (await http_get(world.url, "/api/calendar.ics"))[2]

    await world.wait_until("2030-03-14T15:00")
    event, players = Event(world, None, first | {"join_code": first["code"]}), await world.players("ada", "bob")
    await event.join(*players)
    await event.dealt(*players)
    await world.wait(5)
    assert [it["state"] for it in (await world.get("/api/coming?limit=3"))[1]["events"]] == ["running", "open", None]
    await world.restart(arena_hours=0)
    assert len((await world.get("/api/coming"))[1]["events"]) == 2
