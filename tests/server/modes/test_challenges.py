async def test_friends_race_the_ghosts_of_those_before_them(world):
    ada, bob = await world.players("ada", "bob")
    code = (await ada.ask("create_challenge", game="eight-off"))["code"]
    line = world.winning_line(ada)
    await world.wait(30)
    await ada.play(line[:-2])
    await world.wait(30)
    await ada.play(line[-2:])
    await ada.get("finished")

    await world.wait(47 * 3600)
    friend = await world.client("cy")
    run = await friend.join_challenge(code.lower())
    (ghost,) = run.ghosts
    assert [ghost.home_at(ms) for ms in (29_999, 30_000, 60_000)] == [0, 50, 52]
    assert [(it.name, it.foundation, it.outcome) for it in run.rivals(friend.player.id)] == [("ada", 0, None)]
    await friend.resign(run)

    assert (await bob.ask("join_challenge", code=code))["opening"] == ada.run["opening"]
    assert (await bob.ask("join_challenge", code=code))["run"] == bob.run["run"]
    await world.win(bob, after=50)
    assert await bob.refused("join_challenge", code=code) == "already_played"
    so_far = await ada.ask("contest", contest=code)
    assert ([it["name"] for it in so_far["standings"]], so_far["closed"]) == (["bob", "ada", "cy"], False)
    assert await world.names_on("fastest") == []


async def test_a_challenge_closes_after_48_hours_and_its_last_run(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    code = (await ada.ask("create_challenge", game="easthaven"))["code"]
    await ada.resign()
    await world.wait(48 * 3600 - 1)
    await bob.ask("join_challenge", code=code)
    await world.wait(2)
    assert await cy.refused("join_challenge", code=code) == "entry_closed"
    assert await cy.refused("join_challenge", code="NOPE") == "unknown_contest"
    assert await ada.all("result") == []
    await bob.resign()
    assert len((await ada.get("result"))["standings"]) == 2


async def test_the_code_is_kept_from_strangers(world):
    ada, bob = await world.players("ada", "bob")
    code = (await ada.ask("create_challenge", game="easthaven"))["code"]
    await ada.resign()
    (own,), (public,) = (await ada.ask("history"))["runs"], (await bob.ask("history", player="ada"))["runs"]
    assert (own["code"], public["code"]) == (code, None)
    assert (await bob.ask("contest", contest=public["contest"]))["code"] is None
