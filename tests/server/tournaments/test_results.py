import csv
import io

from tests.support.events import Event
from tests.support.world import http_get


async def test_the_csv_keeps_names_as_text(world):
    players = await world.players("=SUM(A1)", "Åse", 'a,"b', "007")
    event = await Event.create(world, *players, rounds=1)
    await event.round(*players)
    status, headers, body = await http_get(world.url, f"/api/tournament.csv?code={event.code}")
    assert (status, headers["content-type"], body[:3]) == (200, "text/csv; charset=utf-8", b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(body.decode("utf-8-sig"), newline="")))
    assert [(it["name"], it["points"], it["round_1"]) for it in rows] == [
        ("'=SUM(A1)", "6", "6"),
        ("Åse", "4", "4"),
        ('a,"b', "2", "2"),
        ("'007", "0", "0"),
    ]


async def test_results_last_are_on_profiles_and_in_the_feed_and_survive_a_deleted_account(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    event = await Event.create(world, ada, bob, cy, rounds=2, listed=True)
    await event.round(cy, ada, bob)
    await cy.ask("delete_account", confirm="cy")
    await event.round(ada, bob)
    await world.restart()
    assert await event.points() == [("ada", 4), ("Anonymous", 4), ("bob", 0)]
    (listed,) = (await world.get("/api/tournaments?player=bob"))[1]["tournaments"]
    assert (listed["name"], listed["rank"], listed["entrants"]) == ("Friday", 3, 3)

    feed = (await world.get("/api/results"))[1]
    assert (await world.get(f"/api/results?after={feed['after']}"))[1]["results"] == []
    event.organiser = await world.back(event.organiser)
    await event.direct("void_round", round=1)
    (item,) = (await world.get(f"/api/results?after={feed['after']}"))[1]["results"]
    assert (item["number"], [it["name"] for it in item["winners"]]) == (2, ["ada"])


async def test_the_audience_follows_the_live_race_and_sees_no_card(world):
    ada, bob, spectator = await world.players("ada", "bob", "spectator")
    event = await Event.create(world, ada, bob, rounds=1)
    assert "you" not in await spectator.ask("follow_tournament", code=event.code)
    await event.direct("start_round")
    await world.deal(ada, bob)
    await event.finish(bob, cards=[2])
    await world.wait(1)
    (race,) = (await spectator.all("tournament_live"))[-1]["races"]
    assert ([(it["name"], it["foundation"]) for it in race["players"]], race["ended"]) == ([("bob", 2), ("ada", 0)], 1)
    assert (await world.get(f"/api/replays/{bob.run['run']}"))[0] == 403
    seed = world.dealer.dealt["eight-off"][-1].deal
    assert seed not in str([spectator.heard, await world.get(f"/api/tournament_log?code={event.code}")])
    await event.finish(ada)
    await world.wait(1)
    assert (await spectator.all("tournament_live"))[-1]["races"] == []
    assert (await spectator.all("tournament"))[-1]["state"] == "finished"


async def test_links_unfurl_and_lead_on_and_have_a_qr_code(world):
    event = await Event.create(world, name='<b>"Friday"</b>')
    for short, page in (
        (f"t/{event.code}", f"tournament/{event.code}"),
        (f"j/{event.join_code}", f"join/{event.join_code}"),
    ):
        status, _, body = await http_get(world.url, f"/{short}")
        assert (status, b"<b>" in body, f"url=/#/{page}" in body.decode()) == (200, False, True)
        assert '<meta property="og:description" content="A solitaire series in Eight Off, with 0' in body.decode()
    assert event.join_code not in (await http_get(world.url, f"/t/{event.code}"))[2].decode()
    status, headers, body = await http_get(world.url, f"/api/qr.svg?link={world.url}/j/{event.join_code}")
    assert (status, headers["content-type"], body[:4]) == (200, "image/svg+xml", b"<svg")
    assert (await world.get("/api/qr.svg?link=javascript:x"))[0] == 400


async def test_welcome_lists_tournaments_to_a_player_who_has_only_looked(world):
    ann = await world.player("ann", control="none")
    event = await Event.create(world, ann)
    for control in ("none", "take"):
        again = await (await world.wire()).hello(token=ann.token, control=control)
        assert again.welcome["tournaments"] == [event.code]


async def test_recent_results_are_the_listed_tournaments_that_were_played(world):
    ann, bob = await world.players("ann", "bob")
    for name, listed, played in [("a", True, True), ("b", False, True), ("c", True, False), ("d", True, True)]:
        event = await Event.create(world, ann, bob, organiser=f"of {name}", name=name, listed=listed, rounds=1)
        await (event.round(ann, bob) if played else event.direct("finish"))
    await Event.create(world, listed=True)
    _, first = await world.get("/api/tournaments?finished=true&limit=1")
    _, rest = await world.get(f"/api/tournaments?finished=true&after={first['after']}")
    assert [it["name"] for it in first["tournaments"] + rest["tournaments"]] == ["d", "a"]
