from typing import get_args

import pytest

from kabal_protocol.tournaments.parts import Action
from kabal_server.core.settings import ServerSettings
from kabal_server.moderation.actions import Order
from kabal_server.ops.admin import Admin
from kabal_server.store.opening import open_store
from tests.support.events import Event


async def test_no_action_is_open_to_a_player_a_spectator_a_stranger_or_a_former_organiser(world):
    ada, bob, spectator, stranger, heir = await world.players("ada", "bob", "spectator", "stranger", "heir")
    event = await Event.create(world, ada, bob)
    await stranger.ask("create_tournament", name="Another", game="easthaven")
    await spectator.ask("follow_tournament", code=event.code)
    await event.round(ada, bob)
    assert "join_code" not in await event.direct("hand_over", player="heir")
    before = await event.state()
    fields = {
        "player": "bob",
        "round": 1,
        "run": bob.run["run"],
        "reason": "No.",
        "text": "Hi",
        "settings": {"rounds": 9},
    }
    for person in (ada, spectator, stranger, event.organiser):
        for action in get_args(Action):
            for code in (event.code, event.join_code):
                assert await person.refused("direct", code=code, action=action, **fields) == "not_organiser"
    assert await event.state() == before
    assert not any(event.join_code in str(message) for person in (ada, spectator, stranger) for message in person.heard)
    assert (await heir.get("tournament"))["join_code"] == event.join_code


async def test_rounds_are_made_void_stopped_and_played_again(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, rounds=2, deals=[1])
    await event.direct("start_round")
    await world.deal(ada, bob)
    assert await event.refused("start_round") == "not_now.round_live"
    stopped = await event.direct("abort_round", reason="Fire alarm.")
    assert [it["status"] for it in stopped["rounds"]] == ["to_replay"]
    await event.round(ada, bob)
    assert (ada.run["deal"], (await event.state())["round"]) == (None, 1)
    await event.round(ada, bob)
    assert await event.points() == [("ada", 4), ("bob", 0)]

    voided = await event.direct("void_round", round=1, reason="A leak.")
    assert (voided["state"], voided["standings"][0]["scores"]) == ("finished", [None, 2])
    assert voided["rulings"][-1]["text"] == "olga made round 1 void. Reason: A leak."
    assert (await event.direct("replay_round", round=2))["state"] == "running"
    await world.deal(ada, bob)
    await event.finish(bob, ada)
    assert ((await event.state())["state"], await event.points()) == ("finished", [("bob", 2), ("ada", 0)])
    assert await event.refused("void_round", round=3) == "not_now.no_such_round"


async def test_a_strike_changes_only_the_tournaments_table_and_can_be_undone(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    event = await Event.create(world, ada, bob, cy)
    await event.round(ada, bob, cy)
    run = ada.run["run"]
    assert await event.refused("strike", run=run) == "bad_tournament.needs"
    assert (
        await event.refused("strike", run=(await cy.ask("practice", game="easthaven"))["run"], reason="No")
        == "unknown_run.in_tournament"
    )
    await event.direct("strike", run=run, reason="Had \x1b[31mhelp.")
    assert await event.points() == [("bob", 4), ("cy", 2), ("ada", 0)]
    listed = (await ada.ask("tournament_runs", code=event.code, round=1))["runs"]
    assert (listed[0]["name"], listed[0]["status"], listed[0]["reason"]) == ("ada", "struck", "Had [31mhelp.")
    assert await world.query("SELECT id FROM runs WHERE status <> 'ok'") == []
    await event.direct("restore", run=run, reason="She had not.")
    assert await event.points() == [("ada", 4), ("bob", 2), ("cy", 0)]


async def test_the_table_follows_the_operators_strike_which_no_organiser_can_undo(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, rounds=1)
    await event.round(ada, bob)
    async with open_store(ServerSettings(**world.settings), create=False) as store:
        await Admin(store).do(Order("strike", "A solver.", run=ada.run["run"]))
        await world.wait(2)
        assert await event.points() == [("bob", 2), ("ada", 0)]
        assert await event.refused("restore", run=ada.run["run"], reason="No.") == "not_now.struck_by_operator"
        await Admin(store).do(Order("release", run=ada.run["run"]))
    await world.wait(2)
    assert await event.points() == [("ada", 2), ("bob", 0)]


async def test_a_removed_player_is_told_cannot_return_and_leaves_the_others_points_whole(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    event = await Event.create(world, ada, bob, cy)
    await event.round(ada, bob, cy)
    await event.direct("start_round")
    await world.deal(ada, bob, cy)
    await event.direct("remove", player=cy.id, reason="Rude.")
    await cy.get("finished", run=cy.run["run"])
    await world.idle()
    assert (await cy.all("tournament"))[-1]["you"]["status"] == "removed"
    assert (await cy.ask("join_tournament", code=event.join_code))["key"] == "entry_closed.removed"
    assert await event.points() == [("ada", 4), ("bob", 2)]
    await event.direct("admit", player="cy")
    assert await event.points() == [("ada", 4), ("bob", 2), ("cy", 0)]


async def test_the_door_and_the_codes(world):
    ada, bob, robot = await world.player("ada"), await world.player("bob"), await world.player("robot", bot=True)
    event = await Event.create(world, door="approval", bots=False)
    assert (await ada.ask("join_tournament", code=event.code))["key"] == "unknown_tournament.watch_only"
    assert (await robot.ask("join_tournament", code=event.join_code))["key"] == "entry_closed.bots"
    pasted = await ada.ask("join_tournament", code=f"{world.url}/j/{event.join_code.lower()}.")
    assert (pasted["you"]["status"], pasted["standings"]) == ("pending", [])
    assert await event.refused("admit", player="bob") == "not_entered.named"
    assert [it["name"] for it in (await event.direct("admit", player="ada"))["standings"]] == ["ada"]
    assert await event.refused("start_round") == "no_rival.entrants"
    await event.direct("set", settings={"door": "locked"})
    assert (await bob.ask("join_tournament", code=event.join_code))["key"] == "entry_closed.locked"
    await event.direct("new_join_code")
    assert await bob.refused("join_tournament", code=event.join_code) == "unknown_tournament"
    await event.direct("set", settings={"listed": True, "door": "open"})
    assert (await bob.ask("join_tournament", code=event.code))["you"]["status"] == "entered"
    assert [(it["code"], it["entrants"]) for it in (await bob.ask("tournaments"))["tournaments"]] == [(event.code, 2)]


async def test_settings_change_between_rounds_and_a_pause_holds_the_timer(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob)
    await event.direct("start_round")
    await world.deal(ada, bob)
    assert await event.refused("set", settings={"game": "easthaven"}) == "not_now.between_rounds"
    await event.finish(ada, bob)
    await event.direct("set", settings={"game": "easthaven", "undo": "off", "break_ms": 10_000, "rounds": 2})
    await event.direct("pause")
    await event.direct("notice", text="Pizza!")
    await world.wait(60)
    pushed = (await ada.all("tournament"))[-1]
    assert (pushed["rulings"][-1]["text"], pushed["you"]["waiting_for"], pushed["round"]) == (
        "olga says: Pizza!",
        "resume",
        1,
    )
    await event.direct("resume")
    await world.wait(10)
    await event.dealt(ada, bob)
    assert (ada.run["game"], ada.run["settings"]["undo"]) == ("easthaven", "off")


async def test_the_role_is_shared_and_never_left_empty_and_a_repeated_ruling_acts_once(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob)
    assert await event.refused("drop_organiser", player="olga") == "not_now.last_organiser"
    await event.direct("add_organiser", player="ada")
    await event.direct("start_round", id="again")
    await world.deal(ada, bob)
    await event.finish(ada, bob)
    assert (await event.direct("start_round", id="again"))["round"] == 1
    shown = await ada.ask("direct", code=event.code, action="drop_organiser", player="olga")
    assert [it["name"] for it in shown["organisers"]] == ["ada"]


@pytest.mark.sqlite_only
@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"game": None}, "needs a 'game'"),
        ({"game": "klondike"}, "no game called"),
        ({"name": " "}, "1 to 60 characters"),
        ({"name": "a\u202eb"}, "invisible"),
        ({"format": "swiss"}, "'format'"),
        ({"rounds": 51}, "less than or equal to 50"),
        ({"rounds": 2, "drop": 2}, "at least one must count"),
        ({"rounds": 1, "deals": [1, 2]}, "2 numbered deals"),
        ({"format": "knockout", "best_of": 2}, "odd number"),
        ({"starts": 5}, "in the future"),
    ],
)
async def test_bad_choices_are_refused_with_their_cause(world, choices, cause):
    ada = await world.player("ada")
    assert (
        cause in (await ada.ask("create_tournament", **{"name": "Friday", "game": "easthaven", **choices}))["message"]
    )
    assert await world.query("SELECT code FROM tournaments") == []


@pytest.mark.settings(max_entrants=2)
async def test_sizes_are_limited_and_a_forgotten_tournament_is_ended(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    event = await Event.create(world, ada, bob)
    assert (await cy.ask("join_tournament", code=event.join_code))["key"] == "entry_closed.full"
    await world.wait(31 * 86400)
    assert (await event.state())["state"] == "finished"


@pytest.mark.settings(max_entrants=2)
async def test_no_more_are_admitted_than_could_have_joined(world):
    event = await Event.create(world, *await world.players("ada", "bob", "cy"), door="approval")
    for name in ("ada", "bob"):
        await event.direct("admit", player=name)
    assert await event.refused("admit", player="cy") == "entry_closed.full"
    await event.direct("remove", player="bob")
    assert (await event.direct("admit", player="cy"))["entrants"] == 2
