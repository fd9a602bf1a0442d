from typing import get_args

from kabal_protocol.clubs.parts import ClubAction
from kabal_server.clubs import hosting, management, membership, seasons, weeklies
from tests.support.clubs import SEASON, WEEKLY, Club, ban, key_of
from tests.support.world import http_get


def names(club):
    return [it["name"] + "*" * it["organiser"] for it in club["members"]]


async def test_the_invitation_lets_one_in_and_the_code_only_shows(world):
    club, (ada, bob) = await Club.found(world, name="<Åse> & co", about="Fri\ndays"), await world.players("ada", "bob")
    assert await key_of(ada, "join_club", code=club.code) == "unknown_club.no_invitation"
    seen = await ada.ask("club", code=club.invitation.lower())
    assert [seen[it] for it in ("invited", "size", "role", "members", "invitation")] == [True, 1, None, None, None]
    for _ in range(2):
        await world.wait(1)
        seen = await ada.ask("join_club", code=f"{world.url}/i/{club.invitation}")
    assert (names(seen), seen["invitation"], seen["removed"]) == (["olga*", "ada"], None, None)

    _, _, page = await http_get(world.url, f"/i/{club.invitation}")
    assert 'og:title" content="Join &lt;Åse&gt; &amp; co"' in page.decode()
    assert b"A solitaire club with 2 members. Fri days" in page
    assert club.invitation.encode() not in (await http_get(world.url, f"/c/{club.code}"))[2]

    await club.manage("remove", player="ada")
    assert await key_of(ada, "join_club", code=club.invitation) == "not_member.removed"
    await ada.ask("leave_club", code=club.code)
    assert await key_of(ada, "join_club", code=club.invitation) == "not_member.removed"
    assert names(await club.manage("readmit", player="ada")) == ["olga*"]
    await club.join(ada)

    renewed = (await club.manage("new_invitation"))["invitation"]
    assert await key_of(bob, "join_club", code=club.invitation) == "unknown_club"
    await club.manage("end_invitation")
    assert await key_of(bob, "join_club", code=renewed) == "unknown_club"


async def test_only_organisers_can_change_a_club_or_direct_its_tournaments(world):
    member, former, stranger = await world.players("ada", "bob", "cy")
    club = await Club.found(world, member, former)
    await club.manage("add_organiser", player="bob")
    things = {"weekly": await club.weekly(), "season": await club.season(), "player": "ada", "name": "Kabalen"}
    event = await club.event()
    await club.manage("drop_organiser", player="bob")
    await stranger.ask("create_club", name="Their own")
    before = await club.organiser.ask("club", code=club.code), await club.made()

    for player in (member, former, stranger):
        for code in (club.code, club.invitation):
            requests = [("manage_club", {"code": code, "action": it, **things}) for it in get_args(ClubAction)]
            requests += [("add_weekly", {"club": code, **WEEKLY}), ("set_season", {"club": code, **SEASON})]
            requests += [("create_tournament", {"club": code, "name": "Mine", "game": "eight-off"})]
            assert {await key_of(player, name, **fields) for name, fields in requests} == {"not_organiser.club"}
        assert await key_of(player, "direct", code=event.code, action="finish") == "not_organiser"
    after = await club.organiser.ask("club", code=club.code), await club.made()
    assert (after[0] | {"id": 0}, after[1]) == (before[0] | {"id": 0}, before[1])


async def test_an_organiser_cannot_reach_into_another_club(world):
    club, other = await Club.found(world), await Club.found(world, organiser="otto")
    weekly, season = await other.weekly(), await other.season()
    assert await club.refused("drop_weekly", weekly=weekly) == "unknown_club.weekly"
    assert await club.refused("drop_season", season=season) == "unknown_club.season"
    assert await key_of(club.organiser, "set_season", club=club.code, season=season, **SEASON) == "unknown_club.season"
    assert await club.refused("add_organiser", player="otto") == "not_member.named"


async def test_a_tournaments_organisers_are_the_clubs_and_its_log_says_who_they_were(world, monkeypatch):
    monkeypatch.setattr(hosting, "FINISHED_KEPT_IN_STEP", 0)
    ada, bob, cy = await world.players("ada", "bob", "cy")
    club = await Club.found(world, ada, bob)
    old, event = await club.played(ada, bob), await club.event()
    assert (await bob.ask("join_tournament", code=event.code))["you"]["status"] == "entered"
    assert await key_of(cy, "join_tournament", code=event.code) == "unknown_tournament.watch_only"
    assert await event.refused("hand_over", player="cy") == "bad_tournament.club_organisers"
    assert await key_of(club.organiser, "leave_club", code=club.code) == "bad_club.last_organiser"

    await club.manage("add_organiser", player="ada")
    assert (await ada.ask("tournament", code=event.code))["join_code"] == event.join_code
    await club.organiser.ask("leave_club", code=club.code)
    for tournament in (event, old):
        assert await tournament.refused("notice", text="Hello") == "not_organiser"
        await ada.ask("direct", code=tournament.code, action="notice", text="Hello")
        log = (await ada.ask("tournament_log", code=tournament.code))["entries"]
        assert log[0]["players"] == [club.organiser.id]
        assert [(it["action"], it.get("player") or it["by"]) for it in log[-3:]] == [
            ("add_organiser", ada.id),
            ("drop_organiser", club.organiser.id),
            ("notice", ada.id),
        ]


async def test_the_board_of_a_daily_has_only_members_and_only_they_see_it(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    club = await Club.found(world, ada, bob)
    for player in (cy, bob, ada):
        await player.ask("daily", game="eight-off")
        await world.win(player, after={cy: 100, bob: 200, ada: 300}[player])

    async def board(**fields):
        shown = await ada.ask("club_daily", code=club.code, game="eight-off", **fields)
        return [(it["rank"], it["name"]) for it in shown["entries"]]

    assert await board() == [(1, "bob"), (2, "ada")]
    assert await board(date="2030-03-13") == []
    assert await key_of(cy, "club_daily", code=club.invitation, game="eight-off") == "not_member"
    assert (await world.get(f"/api/club_daily?code={club.code}&game=eight-off"))[0] == 401
    await bob.ask("leave_club", code=club.code)
    assert await board() == [(1, "ada")]
    assert await key_of(bob, "club_daily", code=club.code, game="eight-off") == "not_member"
    assert (await bob.ask("clubs"))["clubs"] == []
    assert [(it["name"], it["role"]) for it in (await bob.ask("export"))["clubs"]] == [("Kabalen", "left")]


async def test_a_club_outlives_its_organisers_account_and_closes_with_its_last_members(world):
    robot, ada = await world.player("robot", bot=True), await world.player("ada")
    club = await Club.found(world, robot, ada)
    await club.weekly()
    (event,) = (await club.read("tournaments"))["tournaments"]
    await club.organiser.ask("delete_account", confirm="olga")
    assert sorted(names(await ada.ask("club", code=club.code))) == ["ada*", "robot"]
    assert (await ada.ask("tournament", code=event["code"]))["you"]["organiser"]

    await robot.ask("leave_club", code=club.code)
    await ada.ask("delete_account", confirm="ada")
    assert (await robot.ask("club", code=club.code))["closed"]
    assert (await club.read("coming"))["events"] == []


async def test_an_organiser_who_is_banned_while_away_is_replaced_by_one_who_is_not(world):
    ada, bob = await world.players("ada", "bob")
    club = await Club.found(world, ada)
    await world.wait(1)
    await club.join(bob)
    event = await club.event()
    await world.drop(club.organiser)
    for player in (ada, club.organiser):
        await ban(world, player)
    assert sorted(names(await bob.ask("club", code=club.code))) == ["ada", "bob*", "olga"]
    assert [it["name"] for it in (await event.state())["organisers"]] == ["bob"]


async def test_closing_needs_the_name_and_no_play_under_way_and_keeps_the_results(world):
    ada, bob = await world.players("ada", "bob")
    club = await Club.found(world, ada, bob)
    await club.season()
    event = await club.event(ada, bob, rounds=2)
    await event.round(ada, bob)
    assert await club.refused("close", name="Another") == "not_confirmed.club"
    assert await club.refused("close", name="kabalen") == "bad_club.under_way"
    await event.direct("finish")
    await club.manage("close", name="kabalen")
    assert await club.table() == [(1, "ada", 3), (2, "bob", 1)]
    assert await key_of(ada, "join_club", code=club.code) == "not_member.closed"
    assert await event.refused("void_round", round=1) == "not_organiser"


async def test_limits(world, monkeypatch):
    for module, limit, most in [
        (membership, "MOST_MEMBERS", 2),
        (membership, "MOST_EVER", 2),
        (membership, "MOST_JOINED", 2),
        (membership, "MOST_ORGANISED", 1),
        (management, "MOST_ORGANISERS", 1),
        (weeklies, "MOST_WEEKLIES", 1),
        (seasons, "MOST_SEASONS", 1),
        (hosting, "MOST_UNFINISHED", 1),
    ]:
        monkeypatch.setattr(module, limit, most)
    ada, bob = await world.players("ada", "bob")
    club, _, third = [
        await Club.found(world, *members, organiser=name) for name, *members in (["o", ada], ["p", ada], ["q"])
    ]
    await club.weekly()
    await club.season()
    olga, code = club.organiser, club.code
    assert [
        await key_of(bob, "join_club", code=club.invitation),
        await key_of(ada, "join_club", code=third.invitation),
        await key_of(olga, "create_club", name="More"),
        await club.refused("add_organiser", player="ada"),
        await key_of(olga, "add_weekly", club=code, **WEEKLY | {"time": "20:00"}),
        await key_of(olga, "set_season", club=code, **SEASON | {"name": "Autumn"}),
        await key_of(olga, "create_tournament", club=code, name="More", game="eight-off"),
        await ada.ask("leave_club", code=code) and await key_of(bob, "join_club", code=club.invitation),
    ] == [
        f"server_full.{it}"
        for it in (
            *("members", "own_clubs", "organised_clubs", "club_organisers"),
            *("weeklies", "seasons", "club_tournaments", "members_ever"),
        )
    ]


async def test_bad_input_is_refused_with_its_cause(world):
    club = await Club.found(world)
    await club.weekly()
    await club.season()
    for request, fields, key in [
        ("add_weekly", WEEKLY, "bad_club.same_time"),
        ("add_weekly", WEEKLY | {"deals": [1]}, "bad_club.weekly_terms"),
        ("add_weekly", WEEKLY | {"name": "x" * 53}, "bad_name.length"),
        ("set_season", SEASON | {"name": "SPRING"}, "bad_club.season_name"),
        ("set_season", SEASON | {"last": "2030-02-28"}, "bad_club.season_length"),
        ("set_season", SEASON | {"first": "9999-12-31", "last": "9999-12-31"}, "bad_club.season_year"),
    ]:
        assert await key_of(club.organiser, request, club=club.code, **fields) == key
    for zone in ("Mars/Olympus", "Europe", "../zones", ""):
        assert await club.refused("set", zone=zone, name="Changed") == "bad_club.zone"
    assert await club.refused("remove") == "bad_club.needs"
    assert await club.refused("readmit", player="olga") == "bad_club.not_removed"
    changed = await club.manage("set", zone=" new york")
    assert (changed["name"], changed["zone"]) == ("Kabalen", "America/New_York")
