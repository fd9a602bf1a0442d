import pytest


@pytest.mark.logs_errors
async def test_a_subscriber_acts_in_the_transaction_that_ends_the_run(world):
    heard, failing = [], [True]

    @world.node.contests.contest_closed.subscribe
    async def subscriber(tx, contest, runs):
        heard.append([run.player_id for run in runs])
        if failing:
            raise KeyError("unforeseen")

    ada = await world.player("ada")
    await ada.ask("practice", game="easthaven")
    await ada.play(["deal"])
    assert (await ada.resign())["code"] == "internal_error"
    assert await world.query("SELECT outcome FROM runs") == [{"outcome": None}]
    failing.clear()
    assert ((await ada.resign())["moves"], heard) == (1, [[ada.id]] * 2)
