"""Finding a game: following the lobby, challenges by name, and a ghost instead of a wait."""

from .scenarios import FREE, GAME, IN_ROOM, PRACTISING, RACING, scenario, to_the_cards


@scenario
async def following_the_lobby(ada):
    await ada.ask("follow_lobby")
    await ada.expect("idle", FREE, in_lobby=True)
    await ada.drop()
    await ada.connect()
    await ada.expect("idle", FREE, in_lobby=True)
    await ada.ask("follow_lobby", follow=False)
    await ada.expect("idle", FREE, in_lobby=False)


@scenario
async def challenging_by_name(ada):
    bob = await ada.other()
    await ada.ask("offer_duel", player=bob.id, game=GAME)
    await ada.expect("idle", FREE, challenging=True, challenged_by=0)
    await bob.ask("decline_duel", offer=ada.state.lobby.sent.offer)
    await ada.expect("idle", FREE, challenging=False)
    await ada.ask("offer_duel", player=bob.id, game="eight-off")
    await ada.ask("offer_duel", player=bob.id, game=GAME)
    await ada.reload()
    await ada.expect("idle", FREE, challenging=True)
    await bob.ask("accept_duel", offer=ada.state.lobby.sent.offer)
    await to_the_cards(ada, bob)
    await ada.expect("playing", RACING, challenging=False)


@scenario
async def being_challenged(ada):
    bob, cy = await ada.other(), await ada.other()
    await ada.ask("practice", game=GAME, deal=1)
    await cy.ask("offer_duel", player=ada.id, game=GAME)
    await ada.expect("practising", PRACTISING, challenged_by=1)
    await ada.drop()
    await ada.world.wait(121)
    await bob.ask("offer_duel", player=ada.id, game=GAME)
    await ada.connect()
    await ada.expect("practising", PRACTISING, challenged_by=1)
    await cy.ask("offer_duel", player=ada.id, game=GAME)
    await ada.expect("practising", PRACTISING, challenged_by=2)
    await ada.ask("accept_duel", offer=next(it.offer for it in ada.state.offers_to_show if it.challenger.id == bob.id))
    await to_the_cards(ada, bob)
    await ada.resign()
    await ada.expect("finished", f"{IN_ROOM} ready rematch dismiss", challenged_by=0)


@scenario
async def ghost_instead_of_a_wait(ada):
    bob, cy = await ada.other(), await ada.other()
    await ada.world.race(bob, cy, game=GAME)
    await ada.world.win(bob)
    await cy.resign()
    await ada.ask("queue", game=GAME)
    await ada.expect("queued", IN_ROOM)
    await ada.ask("race_ghost", game=GAME)
    await ada.expect("practising", PRACTISING, ghosts=1)
    await ada.reload()
    await ada.expect("practising", PRACTISING, ghosts=1)
