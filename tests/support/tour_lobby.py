"""A tour of the lobby's requests."""


async def tour_lobby(world):
    di, ed, flo = await world.players("lobby di", "lobby ed", "lobby flo")
    await flo.ask("follow_lobby")
    await di.ask("be_listed")
    await di.ask("decline_duel", offer=(await di.ask("offer_duel", player="lobby ed", game="eight-off"))["offer"])
    await ed.ask("accept_duel", offer=(await di.ask("offer_duel", player="lobby ed", game="eight-off"))["offer"])
    await world.deal(di, ed)
    await world.win(di)
    await ed.resign()
    await ed.ask("list_challenge", code=(await ed.ask("create_challenge", game="eight-off"))["code"])
    await ed.resign()
    await world.wait(2)
    assert (await flo.ask("lobby"))["challenges"]
    await flo.ask("follow_lobby", follow=False)
    assert (await flo.ask("stand_ins", game="eight-off"))["ghost"]
    assert (await flo.ask("race_ghost", game="eight-off"))["ghosts"]
    for player in (di, ed):
        await player.ask("leave")
    await flo.resign()
    await ed.ask("rename", name="lobby edda")
    await ed.ask("account")
    await (await (await world.wire()).hello(token=flo.token, control="account")).ask("sign_out")
