"""A moderator is first shown what a ruling does to a tournament, and the player is told what it did."""

import pytest

from kabal_client import Api
from kabal_client.tournament_audit import audit_tournament
from kabal_server.moderation.actions import Order
from tests.support.events import Event
from tests.support.moderation import live_final, moderate, moderator, operator, refusal, told

HOLDS = pytest.mark.settings(hold_ms_per_decision=300)


async def held_final(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, format="knockout", best_of=1)
    await event.direct("start_round")
    await event.dealt(ada, bob)
    run = (await world.win(ada, after=2))["run"]
    await bob.resign()
    await world.wait(1)
    return event, ada, run


async def test_a_ruling_that_would_stop_a_live_final_is_shown_and_must_be_confirmed(world):
    mia, (event, run) = await moderator(world), await live_final(world)
    before = (await event.state())["bracket"]
    table = (await mia.ask("ruling_effect", action="strike", run=run))["table"]
    assert [it["live"] for it in table["undoes"]] == [False, True]
    assert await refusal(mia, "moderate", action="strike", run=run, reason="Why.") == "needs_confirmation"
    await world.wait(1)
    assert ((await event.state())["bracket"], (await operator(world).finish_of(run)).status) == (before, "ok")

    line = await moderate(mia, "strike", run=run, confirm=True)
    await world.wait(1)
    assert (await event.state())["bracket"][1]["winner"] != before[1]["winner"]
    assert (await mia.ask("ruling_effect", action="reverse", number=line["number"]))["table"]["undoes"]
    assert await refusal(mia, "moderate", action="reverse", number=line["number"], reason="No.") == "needs_confirmation"


async def test_only_those_who_may_rule_are_shown_a_rulings_effect(world):
    (event, run), eve = await live_final(world), await world.player("eve")
    for asker, as_organiser in ((eve, True), (eve, False), (event.organiser, False)):
        key = await refusal(asker, "ruling_effect", action="strike", run=run, as_organiser=as_organiser)
        assert key == "not_moderator.or_organiser"
    assert (await event.organiser.ask("ruling_effect", action="strike", run=run, as_organiser=True))["table"]["undoes"]


@HOLDS
async def test_a_win_that_is_released_while_the_bracket_waits_now_counts(world):
    mia, (event, ada, run) = await moderator(world), await held_final(world)
    await moderate(mia, "release", run=run)
    assert "and now counts." in (await told(world, ada))[0]["message"]
    assert (await event.ranks())[0] == (1, "ada")


@HOLDS
@pytest.mark.parametrize("by_itself", [False, True])
async def test_a_win_that_is_released_after_its_duel_was_replayed_is_not_said_to_count(world, by_itself):
    _, ada, run = await held_final(world)
    await world.wait(3600)
    await (world.wait(7 * 86_400) if by_itself else operator(world).do(Order("release", run=run)))
    ada = await world.back(ada)
    (notice,) = await told(world, ada)
    assert "has been released. The table of Friday does not change, because that race" in notice["message"]
    assert "now counts" not in notice["message"]
    assert (await operator(world).finish_of(run)).status == "ok"


async def test_lifting_a_ban_gives_back_an_entry_and_an_organisers_role(world):
    mia, (ada, bob, cy, dan) = await moderator(world), await world.players("ada", "bob", "cy", "dan")
    event = await Event.create(world, ada, bob, cy, dan, format="series", door="open")
    await dan.ask("leave_tournament", code=event.code)
    await event.direct("add_organiser", player="cy")
    await event.direct("set", settings={"door": "locked"})
    lines = [await moderate(mia, "ban", player=name) for name in ("ada", "bob", "dan", "olga")]
    await world.wait(2)
    assert [name for name, _ in await event.points()] == ["cy"]
    await cy.ask("direct", code=event.code, action="remove", player="bob")

    for line in lines:
        await moderate(mia, "reverse", number=line["number"])
    await world.wait(2)
    assert sorted(name for name, _ in await event.points()) == ["ada", "cy"]
    assert sorted(it["name"] for it in (await event.state())["organisers"]) == ["cy", "olga"]
    assert (await audit_tournament(Api(world.url), event.code)).faults == []
