"""A moderator or the operator closes a tournament or a club, and takes that back."""

import pytest

from kabal_client.api import Api
from kabal_client.tournament_audit import audit_tournament
from kabal_server.moderation.actions import Order
from kabal_server.ops.admin import Admin
from kabal_server.store.opening import open_store
from tests.support.clubs import Club
from tests.support.events import Event
from tests.support.moderation import live_final, moderate, moderator, operator, refusal, told


async def faults(world, event):
    return (await audit_tournament(Api(world.url), event.code)).faults


async def listed(world):
    return [it["name"] for it in (await world.get("/api/tournaments"))[1]["tournaments"]]


async def test_a_race_under_way_scores_nothing_and_the_table_stands(world):
    mia, (ada, bob) = await moderator(world), await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, rounds=3, listed=True)
    await event.round(ada, bob)
    table = await event.points()
    await event.direct("start_round")
    await world.deal(ada, bob)
    await event.finish(bob)

    line = await moderate(mia, "close", "Abusive name.", code=f"https://kabal.example/j/{event.join_code.lower()}")
    assert line["summary"] == f"The tournament Friday ({event.code}) is closed."
    assert await moderate(mia, "close", code=event.code) is None
    await ada.get("finished", run=ada.run["run"], outcome="stopped")
    for player in (ada, event.organiser):
        assert [it["message"] for it in await told(world, player)] == [
            "A moderator has closed the tournament Friday. The reason given: Abusive name."
        ]
    state = await event.state()
    assert (state["state"], await event.points(), await faults(world, event)) == ("finished", table, [])
    assert state["rulings"][-1]["text"] == "A moderator closed the tournament. Reason: Abusive name."
    assert (state["situation"]["detail"]["key"], state["situation"]["news"]) == ("ruling.close", [])
    assert (await world.get("/api/tournaments?finished=true"))[1]["tournaments"] == []
    assert await event.refused("replay_round", round=1) == "not_now.closed"

    await moderate(mia, "reverse", number=line["number"])
    state = await event.state()
    assert (state["state"], state["settings"]["listed"], await faults(world, event)) == ("finished", True, [])
    assert (await event.direct("replay_round", round=1))["state"] == "running"


@pytest.mark.parametrize("format", ["knockout", "arena"])
async def test_duels_are_stopped_and_no_more_start(world, format):
    mia = await moderator(world)
    if format == "knockout":
        event, _ = await live_final(world)
    else:
        players = await world.players("ada", "bob")
        event = await Event.create(world, *players, format="arena")
        await event.direct("start_round")
        await event.dealt(*players)
    await moderate(mia, "close", code=event.code)
    await world.wait(30)
    assert await world.query("SELECT id FROM runs WHERE outcome IS NULL") == []
    assert ((await event.state())["state"], await faults(world, event)) == ("finished", [])


@pytest.mark.settings(hold_ms_per_decision=300)
async def test_it_ends_only_after_the_verdict_on_a_run_that_it_stopped(world):
    mia, (ada, bob) = await moderator(world), await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, rounds=2)
    await event.direct("start_round")
    await world.deal(ada, bob)
    await ada.play(world.winning_line(ada)[:-1])
    await moderate(mia, "close", code=event.code)
    await ada.get("finished", run=ada.run["run"])
    await world.wait(1)
    state = await event.state()
    assert [it["action"] for it in state["rulings"]] == ["start_round", "abort_round", "hold", "close"]
    assert (state["state"], await faults(world, event)) == ("finished", [])


async def test_one_that_is_closed_while_no_server_runs_takes_entries_again_when_reopened(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, listed=True)
    await world.stop()
    async with open_store(world.node.settings, create=False) as store:
        await Admin(store, clock=world.clock).do(Order("close", "Spam.", code=event.code))
    await world.start()
    await world.wait(1)
    bob = await world.back(bob)
    assert (await listed(world), await faults(world, event)) == ([], [])
    assert await refusal(bob, "join_tournament", code=event.join_code) == "entry_closed.finished"

    await operator(world).do(Order("reopen", code=event.code))
    await world.wait(1)
    assert ((await event.join(bob))["entrants"], await listed(world)) == (2, ["Friday"])
    assert await faults(world, event) == []

    await operator(world).do(Order("close", code=event.code), Order("reopen", code=event.code))
    await world.wait(1)
    assert [it["action"] for it in (await event.state())["rulings"]] == ["close", "reopen"]


async def test_a_club_is_closed_with_its_tournaments_and_opens_again_with_its_members(world):
    mia, (ada, bob, cy, guest) = await moderator(world), await world.players("ada", "bob", "cy", "guest")
    club = await Club.found(world, ada, bob, cy)
    await club.manage("remove", player="cy")
    await club.weekly()
    event = await club.event(ada, guest, rounds=2)
    await event.direct("start_round")
    await world.deal(ada, guest)

    line = await moderate(mia, "close", code=club.invitation)
    for player, kinds in ((bob, ["club_closed"]), (guest, ["club_closed"]), (cy, [])):
        assert [it["kind"] for it in await told(world, player)] == kinds
    shown = await ada.ask("club", code=club.code)
    assert (shown["closed"], shown["size"], shown["weeklies"]) == (True, 0, [])
    assert await club.refused("new_invitation") == "not_organiser.club"
    assert await world.query("SELECT code FROM tournaments WHERE finished_wall IS NULL") == []
    assert await faults(world, event) == []

    await bob.ask("delete_account", confirm="bob")
    await moderate(mia, "reverse", number=line["number"])
    await world.idle()
    shown = await club.manage("resume_weekly", weekly=(await club.manage("new_invitation"))["weeklies"][0]["id"])
    assert {it["name"]: it["organiser"] for it in shown["members"]} == {"olga": True, "ada": False}
    assert (shown["closed"], [it["name"] for it in shown["removed"]]) == (False, ["cy"])
    assert len(await world.query("SELECT code FROM tournaments WHERE finished_wall IS NULL")) == 1


async def test_they_are_found_by_a_code_or_a_name_whether_listed_or_not(world):
    mia, ada = await moderator(world), await world.player("ada")
    club = await Club.found(world, ada, name="Ålesund 100%")
    await world.wait(1)
    event = await Event.create(world, ada, organiser="otto")
    await world.wait(1)
    await club.event(name="Øving")

    async def found(**query):
        return [it["name"] for it in (await mia.ask("find_groups", **query))["groups"]]

    assert await found() == ["Øving", "Friday"]
    for text in (event.code, event.join_code, "FRID", "Otto"):
        assert await found(text=text) == ["Friday"]
    for text in (club.invitation, "ålesund", "0%", "olga"):
        assert await found(kind="club", text=text) == ["Ålesund 100%"]
    assert await found(text="%") == await found(text="ada") == await found(closed=True) == []
    await moderate(mia, "close", code=club.code)
    (shown,) = (await mia.ask("find_groups", kind="club", closed=True))["groups"]
    assert (shown["size"], [it["name"] for it in shown["organisers"]]) == (2, ["olga"])
    assert await refusal(mia, "moderate", action="close", reason="x", code="NONE") == "bad_moderation.no_group"
    assert await refusal(mia, "moderate", action="close", reason=" ", code=event.code) == "bad_moderation.no_reason"
