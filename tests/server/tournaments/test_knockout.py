import pytest

from tests.support.events import Event


def names(match):
    return [player and player["name"] for player in match["players"]]


async def test_a_bracket_with_a_bye_and_a_tie_played_again(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    await world.duel(cy, ada)
    await world.win(cy)
    await ada.resign()
    event = await Event.create(world, ada, bob, cy, format="knockout", best_of=3)
    drawn = await event.direct("start_round")
    assert [(names(it), it["bye"]) for it in drawn["bracket"]] == [
        (["cy", None], True),
        (["bob", "ada"], False),
        (["cy", None], False),
    ]
    assert ((await event.own(cy))["waiting_for"], (await event.own(ada))["rival"]["name"]) == ("rival", "bob")
    for cards in ([2, 1], [1, 1], [1, 2], [2, 1]):
        await event.dealt(ada, bob)
        await event.finish(ada, bob, cards=cards)
    assert (await event.own(bob))["waiting_for"] is None
    for _ in range(2):
        await event.dealt(ada, cy)
        await event.finish(ada, cy)
    shown = await event.state()
    assert (shown["state"], shown["round"], [it["wins"] for it in shown["bracket"]]) == (
        "finished",
        2,
        [[0, 0], [1, 2], [0, 2]],
    )
    assert await event.ranks() == [(1, "ada"), (2, "cy"), (3, "bob")]


async def test_one_who_stays_away_or_withdraws_gives_a_walkover(world):
    ada, bob, cy, di = await world.players("ada", "bob", "cy", "di")
    event = await Event.create(world, ada, bob, cy, di, format="knockout")
    await world.drop(ada)
    await event.direct("start_round")
    own = await event.own(di)
    assert (own["waiting_for"], own["next_at"]) == ("rival", world.clock.wall + 60_000)
    await event.dealt(bob, cy)
    await event.finish(bob, cy)
    await bob.ask("leave_tournament", code=event.code)
    await world.wait(60)
    await world.wait(1)
    shown = await event.state()
    assert (shown["state"], [it["walkover"] for it in shown["bracket"]]) == ("finished", [True, False, True])
    assert await event.ranks() == [(2, "bob"), (3, "cy"), (None, "di"), (None, "ada")]


async def test_a_ruling_says_what_it_will_undo_and_then_undoes_it(world):
    ada, bob, cy, di = await world.players("ada", "bob", "cy", "di")
    event = await Event.create(world, ada, bob, cy, di, format="knockout", listed=True)
    await event.direct("start_round")
    await event.dealt(ada, bob, cy, di)
    disputed = ada.run["run"]
    await event.finish(ada, di, bob, cy)
    await event.dealt(ada, bob)

    before = await event.state()
    strike = {"code": event.code, "action": "strike", "run": disputed, "reason": "Had help."}
    refusal = await event.organiser.ask("direct", **strike)
    assert refusal["message"].startswith("This would undo these matches: ada 1–0 di; ada 0–0 bob.")
    assert [it["round"] for it in refusal["params"]["undoes"]] == [1, 2]
    assert await event.state() == before

    await event.organiser.ask("direct", **strike, confirm=True)
    assert (await ada.get("finished", run=ada.run["run"]))["outcome"] == "stopped"
    await event.dealt(di, bob)
    await event.finish(di, bob)
    assert await event.ranks() == [(1, "di"), (2, "bob"), (3, "ada"), (3, "cy")]

    assert (await event.direct("restore", run=disputed, reason="She had not.", confirm=True))["state"] == "running"
    await event.dealt(ada, bob)
    await event.finish(bob, ada)
    assert await event.ranks() == [(1, "bob"), (2, "ada"), (3, "cy"), (3, "di")]
    assert [it["winners"][0]["name"] for it in (await world.get("/api/results"))[1]["results"]] == ["bob"] * 2


async def test_a_latecomer_can_be_admitted_to_a_bye(world):
    ada, bob, cy, di, ed = await world.players("ada", "bob", "cy", "di", "ed")
    event = await Event.create(world, ada, bob, cy, format="knockout")
    await event.direct("start_round")
    assert (await event.join(di, ed))["you"]["waiting_for"] == "approval"
    assert await event.refused("admit", player="di") == "needs_confirmation"
    assert names((await event.direct("admit", player="di", confirm=True))["bracket"][0]) == ["ada", "di"]
    assert await event.refused("admit", player="ed") == "not_now.no_bye"
    await event.dealt(ada, di)


async def test_the_best_of_a_cups_series_go_on_to_its_knockout(world):
    ada, bob, cy, di = await world.players("ada", "bob", "cy", "di")
    event = await Event.create(world, ada, bob, cy, format="cup", rounds=1, qualifiers=2)
    await event.round(cy, bob, ada)
    assert ((await event.state())["state"], (await event.own(cy))["waiting_for"]) == ("running", "organiser")
    (final,) = (await event.direct("start_round"))["bracket"]
    assert (final["round"], names(final)) == (2, ["cy", "bob"])
    assert await di.refused("join_tournament", code=event.join_code) == "entry_closed"
    await event.dealt(bob, cy)
    await event.finish(bob, cy)
    assert await event.points() == [("bob", 2), ("cy", 4), ("ada", 0)]


@pytest.mark.parametrize("answer", ["join_tournament", "offer_match"])
async def test_a_match_offered_in_a_room(world, answer):
    ada, bob = await world.players("ada", "bob")
    await world.room(ada, bob, limit_ms=300_000)
    offered = await ada.ask("offer_match", best_of=3)
    assert (await ada.ask("offer_match", best_of=3))["code"] == offered["code"]
    assert (await bob.get("tournament"))["you"]["waiting_for"] == "answer"
    assert await ada.refused("direct", code=offered["code"], action="start_round") == "not_organiser"
    await bob.ask(answer, code=offered["code"])
    event = Event(world, None, {**offered, "join_code": None})
    for _ in range(2):
        await event.dealt(ada, bob)
        await event.finish(bob, ada)
        await world.wait(5)
    assert (ada.run["limit_ms"], await event.ranks()) == (300_000, [(1, "bob"), (2, "ada")])


async def test_an_offer_ends_when_it_is_declined_or_ignored(world):
    ada, bob = await world.players("ada", "bob")
    await world.room(ada, bob)
    declined = await bob.ask("leave_tournament", code=(await ada.ask("offer_match"))["code"])
    ignored = await ada.ask("offer_match")
    await world.wait(301)
    assert (declined["state"], (await ada.ask("tournament", code=ignored["code"]))["state"]) == ("finished", "finished")
    assert (await ada.ask("results"))["results"] == []
