"""Members who leave, are removed or are banned, and those who never come."""

import pytest

from kabal_client import Api
from kabal_client.tournament_audit import audit_tournament
from kabal_server.moderation.actions import Order
from tests.support.clubs import Club, key_of
from tests.support.events import Event
from tests.support.moderation import moderate, moderator, operator


async def weekly_in_a_minute(world, club, *entrants, **choices):
    await club.weekly(weekday="thursday", time="12:01", **choices)
    code = (await club.read("coming"))["events"][0]["code"]
    event = Event(world, club.organiser, await club.organiser.ask("tournament", code=code))
    await event.join(*entrants)
    return event


async def ban(world, name, **fields):
    await operator(world).do(Order("ban", "Rude.", player=name, **fields))
    await world.wait(5)


async def unban(world, name):
    await operator(world).do(Order("unban", player=name))
    await world.wait(5)


async def organisers(club, member):
    return sorted(it["name"] for it in (await member.ask("club", code=club.code))["members"] if it["organiser"])


@pytest.mark.parametrize("format", ["series", "knockout"])
async def test_those_who_never_came_earn_nothing_and_are_nobodys_beaten_rival(world, format):
    absent = await world.players("cy", "di")
    ada, bob = await world.players("ada", "bob")
    club = await Club.found(world, *absent, ada, bob)
    await club.season()
    event = await club.event(absent[0], ada, bob, absent[1], format=format)
    for player in absent:
        await world.drop(player)
    await event.round(ada, bob)
    for _ in range(4):
        await world.wait(120)
    assert (await event.state())["state"] == "finished"
    assert await club.table() == [(1, "ada", 3), (2, "bob", 1)]


@pytest.mark.parametrize("entrants", [1, 2])
@pytest.mark.parametrize("format", ["series", "knockout", "cup", "arena"])
async def test_a_weekly_to_which_one_player_comes_is_called_off(world, format, entrants):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    club = await Club.found(world, ada, bob, cy)
    await club.season()
    event = await weekly_in_a_minute(world, club, *[ada, bob][:entrants], format=format)
    await world.drop(bob)
    for seconds in (60, 120, 3600, 5):
        await world.wait(seconds)
    shown = await event.state()
    assert (shown["state"], [it for it in shown["standings"] if it["rank"]]) == ("finished", [])
    assert await key_of(cy, "join_tournament", code=event.code) == "entry_closed.finished"
    assert (await club.read("season"))["events"] == []


async def test_a_removed_member_is_out_of_its_tournaments_and_its_season_until_readmitted(world):
    ada, bob, cy = players = await world.players("ada", "bob", "cy")
    club = await Club.found(world, *players)
    await club.season()
    await club.played(ada, bob, cy)
    coming, other, running = await club.event(*players), await club.event(), await club.event(*players)
    await running.direct("start_round")
    await world.deal(*players)

    await club.manage("remove", player="ada")
    assert [it["name"] for it in (await coming.state())["standings"]] == ["bob", "cy"]
    await ada.get("finished", run=ada.run["run"])
    for event in (coming, other):
        assert await key_of(ada, "join_tournament", code=event.join_code) == "not_member.removed"
    assert await club.table() == [(1, "bob", 3), (2, "cy", 1)]
    await running.finish(bob, cy)
    assert await running.ranks() == [(1, "bob"), (2, "cy")]
    assert (await audit_tournament(Api(world.url), running.code)).faults == []

    await club.manage("readmit", player="ada")
    await club.join(ada)
    assert (await ada.ask("join_tournament", code=coming.code))["you"]["status"] == "entered"
    assert (2, "ada", 5) in await club.table()


async def test_one_who_leaves_is_out_of_what_is_coming_and_ranks_below_those_who_stay(world):
    ada, bob = await world.players("ada", "bob")
    club = await Club.found(world, ada, bob)
    await club.season()
    await club.played(ada, bob)
    coming = await club.event(ada, bob)
    await ada.ask("leave_club", code=club.code)
    assert [it["name"] for it in (await coming.state())["standings"]] == ["bob"]
    assert await key_of(ada, "join_tournament", code=coming.code) == "unknown_tournament.watch_only"
    rows = (await club.read("season"))["standings"]
    assert [(it["rank"], it["name"], it["points"], it["left"]) for it in rows] == [
        (1, "bob", 1, False),
        (2, "ada", 3, True),
    ]


async def test_a_season_that_has_ended_keeps_its_table(world):
    ada, bob, cy, _ = players = await world.players("ada", "bob", "cy", "di")
    club = await Club.found(world, *players)
    await club.season(last="2030-03-14")
    await club.played(*players)
    await world.wait(86_400)
    await ada.ask("leave_club", code=club.code)
    await club.manage("remove", player=bob.id)
    await ban(world, cy.id)
    assert await club.table() == [(1, "ada", 7), (2, "bob", 5), (3, "cy", 3), (4, "di", 1)]


async def test_a_banned_member_is_out_while_the_ban_lasts(world):
    ada, bob = await world.players("ada", "bob")
    club = await Club.found(world, ada, bob)
    await club.season()
    await club.played(ada, bob)
    coming = await club.event(ada, bob)
    await ban(world, "ada")
    assert [it["name"] for it in (await coming.state())["standings"]] == ["bob"]
    assert await club.table() == [(1, "bob", 1)]
    await unban(world, "ada")
    assert await club.table() == [(1, "ada", 3), (2, "bob", 1)]


@pytest.mark.parametrize("end", ["reverse", "unban", "time"])
async def test_the_end_of_a_ban_gives_the_club_back(world, end):
    mia, ada = await moderator(world), await world.player("ada")
    club = await Club.found(world, ada)
    event = await club.event()
    line = await moderate(mia, "ban", player="olga", duration_ms=3_600_000)
    await world.wait(5)
    assert await organisers(club, ada) == ["ada"]
    await ada.ask("manage_club", code=club.code, action="add_organiser", player="ada")
    await ada.ask("manage_club", code=club.code, action="remove", player="olga")
    await world.restart()
    mia, ada = await world.back(mia), await world.back(ada)

    if end == "reverse":
        await moderate(mia, "reverse", number=line["number"])
    elif end == "unban":
        await moderate(mia, "unban", player="olga")
    else:
        await world.wait(3600)
    await world.wait(5)
    assert await organisers(club, ada) == ["olga"]
    assert [it["name"] for it in (await event.state())["organisers"]] == ["olga"]


async def test_an_organiser_who_was_alone_gets_the_club_and_its_tournaments_back(world):
    club = await Club.found(world)
    event = await club.event()
    await ban(world, "olga")
    await club.join(ada := await world.player("ada"))
    await world.wait(5)
    assert await organisers(club, ada) == ["ada"]
    await ban(world, "ada")
    for name in ("ada", "olga"):
        await unban(world, name)
    assert await organisers(club, await world.back(ada)) == ["olga"]
    assert [it["name"] for it in (await event.state())["organisers"]] == ["olga"]


async def test_fellow_organisers_keep_their_role_and_may_remove_a_banned_one_for_good(world):
    ada, bob = await world.players("ada", "bob")
    club = await Club.found(world, ada, bob)
    for name in ("ada", "bob"):
        await club.manage("add_organiser", player=name)
        await ban(world, name)
    await club.manage("remove", player="bob")
    for name in ("ada", "bob"):
        await unban(world, name)
    assert await organisers(club, club.organiser) == ["ada", "olga"]


async def test_a_stand_in_cannot_close_the_club_until_there_has_been_time_to_appeal(world):
    ada = await world.player("ada")
    club = await Club.found(world, ada)
    await ban(world, "olga")
    club.organiser = ada
    assert await club.refused("close", name="Kabalen") == "bad_club.awaited"
    await world.wait(30 * 86_400)
    assert (await club.manage("close", name="Kabalen"))["closed"]
    await unban(world, "olga")
    assert (await world.get(f"/api/club?code={club.code}"))[1]["size"] == 0
