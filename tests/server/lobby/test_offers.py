"""Challenges by name."""

import pytest

from kabal_server.lobby import offers
from kabal_server.moderation.actions import Order
from tests.support.moderation import operator, refusal

GAME = "eight-off"


async def challenge(player, name, game=GAME):
    answer = await player.ask("offer_duel", player=name, game=game)
    assert answer.get("state") == "open", answer
    return answer["offer"]


async def states(player):
    return [it["state"] for it in await player.all("duel")]


async def test_an_accepted_challenge_is_an_unrated_race_that_counts_between_the_two(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    await bob.ask("practice", game=GAME, deal=1)
    offer = await challenge(ada, "BOB")
    heard = await bob.get("duel")
    assert (heard["offer"], heard["challenger"]["name"], heard["expires_in_ms"]) == (offer, "ada", 120_000)
    assert await bob.all("finished") == []
    for other in (ada, cy):
        assert await refusal(other, "accept_duel", offer=offer) == "not_now.offer_ended"
    assert await refusal(cy, "decline_duel", offer=offer) == "not_now.offer_ended"

    await bob.ask("accept_duel", offer=offer)
    await world.deal(ada, bob)
    assert (await states(ada), ada.run["rated"]) == (["accepted"], False)
    await world.win(ada)
    await bob.resign()
    assert (await ada.ask("versus", rival="bob"))["games"][0]["wins"] == 1
    assert await refusal(bob, "accept_duel", offer=offer) == "not_now.offer_ended"


@pytest.mark.parametrize("state", ["declined", "cancelled", "expired"])
async def test_both_are_told_how_it_ended_and_it_cannot_then_be_accepted(world, state):
    ada, bob = await world.players("ada", "bob")
    offer = await challenge(ada, "bob")
    await world.wait(119)
    if state == "expired":
        await world.wait(1)
    else:
        await (bob if state == "declined" else ada).ask("decline_duel", offer=offer)
    for player in (ada, bob):
        await player.ask("ping")
        assert [it["state"] for it in player.heard if it["type"] == "duel"] == ["open", state]
    assert await refusal(bob, "accept_duel", offer=offer) == "not_now.offer_ended"
    assert (await bob.ask("decline_duel", offer=offer))["state"] == state
    await world.wait(600)
    assert await world.query("SELECT id FROM duel_offers") == []


async def test_a_new_challenge_replaces_the_last_but_the_same_one_twice_is_one(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    assert await challenge(ada, "bob") == await challenge(ada, "bob")
    await challenge(ada, "cy")
    assert (await states(bob), await states(cy)) == (["open", "cancelled"], ["open"])


async def test_it_reaches_one_who_comes_later_or_only_looks_and_outlasts_a_restart(world):
    ada, bob = await world.players("ada", "bob")
    looker = await (await world.wire()).hello(token=bob.token, control="none")
    await world.drop(bob)
    offer = await challenge(ada, "bob")
    assert (await looker.get("duel"))["offer"] == offer
    await world.restart()
    bob = await world.back(bob)
    assert [it["offer"] for it in bob.welcome["duels"]] == [offer]
    assert await refusal(bob, "accept_duel", offer=offer) == "not_now.challenger_away"
    ada = await world.back(ada)
    assert [it["offer"] for it in ada.welcome["duels"]] == [offer]
    await bob.ask("accept_duel", offer=offer)
    await world.deal(ada, bob)


async def test_it_never_interrupts_a_contest_or_takes_a_later_seat(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    await challenge(ada, "bob")
    await bob.ask("daily", game=GAME)
    assert await states(ada) == ["cancelled"]
    assert await refusal(ada, "offer_duel", player="bob", game=GAME) == "not_now.rival_playing"
    assert await bob.refused("offer_duel", player="ada", game=GAME) == "run_in_progress"

    offer = await challenge(ada, "cy")
    await world.room(ada, seats=2)
    assert await refusal(cy, "accept_duel", offer=offer) == "not_now.challenger_gone"
    assert await states(cy) == ["open", "cancelled"]
    offer = await challenge(ada, "cy")
    await ada.ask("daily", game=GAME)
    assert await refusal(cy, "accept_duel", offer=offer) == "not_now.offer_ended"


async def test_it_can_be_accepted_when_it_was_sent_again_from_a_room(world):
    ada, bob = await world.players("ada", "bob")
    await challenge(ada, "bob")
    await world.room(ada, seats=2)
    await bob.ask("accept_duel", offer=await challenge(ada, "bob"))
    await world.deal(ada, bob)


async def test_a_player_who_has_only_looked_still_has_it_on_first_taking_control(world):
    ada, bob = await world.player("ada"), await world.player("bob", control="none")
    offer = await challenge(ada, "bob")
    assert [it["offer"] for it in (await world.back(bob)).welcome["duels"]] == [offer]


async def test_a_blocked_player_is_not_heard_and_does_not_learn_of_it(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    await bob.ask("block", player="ada")
    offer = await challenge(ada, "bob")
    assert await refusal(bob, "accept_duel", offer=offer) == "not_now.offer_ended"
    assert await refusal(bob, "offer_duel", player="ada", game=GAME) == "not_now.blocked"
    assert (await (await world.wire()).hello(token=bob.token, control="none")).welcome["duels"] == []
    await world.wait(120)
    assert (await states(ada), await states(bob)) == (["expired"], [])

    offer = await challenge(cy, "bob")
    await cy.ask("block", player="bob")
    assert await refusal(bob, "accept_duel", offer=offer) == "not_now.offer_ended"


async def test_a_ban_or_a_deletion_ends_a_challenge(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    await challenge(ada, "bob")
    await operator(world).do(Order("ban", player="ada", reason="Because."))
    await world.wait(1)
    assert await states(bob) == ["open", "cancelled"]
    assert await refusal(bob, "offer_duel", player="ada", game=GAME) == "not_now.rival_banned"
    await challenge(cy, "bob")
    await bob.ask("delete_account", confirm="bob")
    assert await states(cy) == ["cancelled"]
    assert await world.query("SELECT id FROM duel_offers") == []


async def test_bad_challenges_are_refused(world):
    ada = await world.player("ada")
    assert await refusal(ada, "offer_duel", player="Ada", game=GAME) == "unknown_player.yourself"
    assert await refusal(ada, "offer_duel", player="nobody", game=GAME) == "unknown_player"
    assert await ada.refused("offer_duel", player="ada", game="chess") == "unknown_game"
    assert await refusal(ada, "accept_duel", offer="none") == "not_now.offer_ended"


async def test_nobody_can_be_pestered(world, monkeypatch):
    monkeypatch.setattr(offers, "MOST_MADE", 6)
    monkeypatch.setattr(offers, "MOST_TO_ANSWER", 1)
    ada, bob, cy, di = await world.players("ada", "bob", "cy", "di")
    for _ in range(2):
        await bob.ask("decline_duel", offer=await challenge(ada, "bob"))
    assert await refusal(ada, "offer_duel", player="bob", game=GAME) == "rate_limited.same_rival"
    for _ in range(3):
        await ada.ask("decline_duel", offer=await challenge(ada, "cy"))
    assert await refusal(ada, "offer_duel", player="cy", game=GAME) == "rate_limited.same_rival"
    await challenge(ada, "di")
    assert await refusal(cy, "offer_duel", player="di", game=GAME) == "rate_limited.sought_after"
    assert await refusal(ada, "offer_duel", player="di", game="easthaven") == "rate_limited.offers"
    assert await states(di) == ["open"]
    await world.wait(600)
    await challenge(ada, "bob")
