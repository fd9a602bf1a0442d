"""A challenge counts between two players as soon as both have played it."""

from kabal_server.moderation.actions import Order
from tests.support.moderation import operator


async def test_an_open_challenge_counts_once_both_runs_have_ended_and_the_same_after_it_closes(world):
    ada, bob = await world.players("ada", "bob")

    async def record():
        return [(it["wins"], it["draws"], it["losses"]) for it in (await ada.ask("versus", rival="bob"))["games"]]

    code = (await ada.ask("create_challenge", game="eight-off"))["code"]
    won = await world.win(ada)
    await bob.ask("join_challenge", code=code)
    assert await record() == []
    await world.win(bob, after=200)
    assert await record() == [(1, 0, 0)]
    await operator(world).do(Order("strike", run=won["run"], reason="Because."))
    assert await record() == []
    await operator(world).do(Order("release", run=won["run"]))
    await world.wait(48 * 3600)
    assert (await ada.ask("contest", contest=code))["closed"]
    assert await record() == [(1, 0, 0)]
