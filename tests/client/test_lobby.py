from kabal_client import Api

GAME = "eight-off"


async def test_a_challenge_is_declined_cancelled_and_then_accepted(world):
    ada, bob = await world.client("ada"), await world.client("bob")

    async def challenged():
        offer = await ada.lobby.challenge("bob", GAME)
        await bob.until(lambda: any(it.offer == offer.offer for it in bob.state.offers_to_show))
        return offer

    offer = await challenged()
    await bob.lobby.decline(offer.offer)
    assert (await ada.lobby.answer(offer)).state == "declined"
    await challenged()
    await ada.lobby.cancel()
    await bob.until(lambda: not bob.state.offers_to_show)
    offer = await challenged()
    await bob.lobby.accept(offer.offer)
    assert (await ada.lobby.answer(offer)).state == "accepted"
    await ada.until(lambda: ada.countdown)
    await world.wait(world.node.settings.countdown)
    assert (await ada.next_run()).contest == (await bob.next_run()).contest


async def test_the_lobby_is_followed_and_a_challenge_listed(world):
    ada, bob = await world.client("ada"), await world.client("bob")
    await bob.lobby.follow()
    assert bob.state.lobby.view.online == 2
    run = await ada.create_challenge(GAME)
    await ada.lobby.list_challenge(run.code)
    await world.wait(2)
    (listed,) = await bob.until(lambda: bob.state.lobby.view.challenges)
    assert listed.code == run.code
    assert (await Api(world.url).lobby()).challenges == [listed]


async def test_one_who_waits_races_a_ghost(world):
    ada, bob = await world.players("ada", "bob")
    await world.race(ada, bob)
    await world.win(ada)
    await bob.resign()
    cy = await world.client("cy")
    await cy.queue(GAME)
    run = await cy.lobby.race_ghost(GAME, (await cy.lobby.stand_ins(GAME)).ghost.run)
    assert ([it.name for it in run.rivals(cy.player.id)], cy.state.phase) == (["ada"], "practising")
