async def practise(player, moves):
    run = await player.ask("practice", game="easthaven", deal=1)
    await player.play(moves)
    await player.resign()
    return run["run"]


def ids(page):
    return [it["run"] for it in page["runs"]]


async def test_history_pages_both_ways_and_leaves_out_untouched_deals(world):
    ada, played = await world.player("ada"), []
    for _ in range(5):
        played.insert(0, await practise(ada, ["deal"]))
        await world.wait(1)
        await practise(ada, [])
        await world.wait(1)
    first = await ada.ask("history", limit=2, untouched=False)
    second = await ada.ask("history", limit=2, untouched=False, after=first["after"])
    last = await ada.ask("history", limit=2, untouched=False, after=second["after"])
    assert (ids(first) + ids(second) + ids(last), first["before"], last["after"]) == (played, None, None)
    assert ids(await ada.ask("history", limit=2, untouched=False, before=last["before"])) == ids(second)
    back = await ada.ask("history", limit=2, untouched=False, before=second["before"])
    assert (ids(back), back["before"]) == (ids(first), None)
