"""Neither autoplay nor the order of entry decides anything."""

from hashlib import sha256

import pytest

from kabal_client import Api
from kabal_client.audit import audit_daily
from kabal_client.tournament_audit import audit_tournament
from tests.support.events import Event
from tests.support.free_cards import deal_free_cards, resign_untouched
from tests.support.tampering import tampering

pytestmark = pytest.mark.settings(no_rate_limits=True)


async def faults(event, url=None):
    await event.world.idle()
    return (await audit_tournament(Api(url or event.world.url), event.code)).faults


async def test_a_final_in_which_nobody_touches_a_card_is_tied_until_the_third_goes_to_the_better_seed(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, format="knockout")
    deal_free_cards(world)
    await event.direct("start_round")
    seen = []
    for _ in range(3):
        await event.dealt(ada, bob)
        deal_free_cards(world)
        await resign_untouched(world, bob, ada)
        standings = (await ada.get("result", contest=ada.run["contest"]))["standings"]
        assert [(it["rank"], it["foundation"], it["only_free_cards"]) for it in standings] == [(1, 2, True)] * 2
        (final,) = (await event.state())["bracket"]
        seen.append((final["ties"], final["again"], final["by_seed"], final["winner"]))
    assert seen == [(1, "tie", False, None), (2, "tie", False, None), (0, None, True, ada.id)]
    assert await faults(event) == []


async def test_free_cards_earn_nothing_in_an_arena_and_are_no_sign_of_life(world):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, bob, format="arena", limit_ms=60_000)
    deal_free_cards(world)
    await event.direct("start_round")
    await event.dealt(ada, bob)
    await resign_untouched(world, ada)
    await resign_untouched(world, bob, resigns=False)
    await world.wait(60)
    rows = (await event.state())["standings"]
    assert [(it["points"], it["sitting_out"]) for it in rows] == [(0, False), (0, True)]
    assert await faults(event) == []


async def test_a_quick_match_that_nobody_touches_is_a_tie_and_is_not_rated(world):
    ada, bob = await world.players("ada", "bob")
    deal_free_cards(world)
    await world.duel(ada, bob)
    await resign_untouched(world, ada, bob)
    assert [(it["rank"], it["rating"]) for it in (await ada.get("result"))["standings"]] == [(1, None)] * 2


async def test_a_daily_ranks_free_cards_as_none_and_passes_its_audit(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    deal_free_cards(world)
    for player in (ada, bob, cy):
        await player.ask("daily", game="eight-off")
    await resign_untouched(world, ada)
    await bob.resign()
    await cy.play(world.winning_line(cy)[:40])
    await cy.resign()
    entries = (await world.board("daily"))["entries"]
    assert sorted((it["rank"], it["name"]) for it in entries) == [(1, "cy"), (2, "ada"), (2, "bob")]
    await world.wait(86_400 + 3700)
    audit = await audit_daily(Api(world.url), "eight-off")
    assert (audit.runs, audit.faults) == (3, [])


async def cup_at_its_cut(world, second_round):
    _, bob, cy = players = await world.players("ada", "bob", "cy")
    event = await Event.create(world, *players, format="cup", rounds=2, qualifiers=2)
    await event.round(*players, cards=[9, 3, 2])
    await event.round(*players, cards=second_round)
    shown = await event.direct("start_round")
    return event, {it["name"]: it for it in shown["standings"]}, shown["bracket"][0]["players"][1], (bob, cy)


async def test_a_tie_at_the_cut_goes_to_more_cards_home(world):
    event, rows, second_seed, _ = await cup_at_its_cut(world, [9, 2, 6])
    assert (rows["bob"]["points"], rows["cy"]["cards"] - rows["bob"]["cards"]) == (rows["cy"]["points"], 3)
    assert (second_seed["name"], [it["cut"] for it in rows.values()]) == ("cy", [None, "cards", "cards"])
    assert await faults(event) == []


async def test_and_then_to_a_lot_that_follows_from_the_last_seed(world):
    event, rows, second_seed, level = await cup_at_its_cut(world, [9, 2, 3])
    seed = world.dealer.dealt["eight-off"][1].deal
    drawn = min(level, key=lambda it: sha256(f"kabal/1/lot/{seed}/{it.id}".encode()).digest())
    assert (second_seed["id"], [it["cut"] for it in rows.values()]) == (drawn.id, [None, "lot", "lot"])
    assert await faults(event) == []

    def hide_the_lot(path, fields):
        if path == "tournament":
            fields["standings"][1]["cut"] = None

    async with tampering(world.url, hide_the_lot) as url:
        (fault,) = await faults(event, url)
    assert "split at the cut" in fault
