"""A ruling has only the duels from its own on worked out again, and that gives what a whole rebuild gives."""

import pytest

from kabal_server.moderation.actions import Order, act
from kabal_server.rankings import rebuild
from tests.server.rankings.test_recount import Interrupted
from tests.support.moderation import beat, contents, operator

pytestmark = pytest.mark.settings(no_rate_limits=True)


@pytest.fixture
async def wins(world):
    """Dag's only duel is the third, and Eve's the last."""
    ada, bob, cy, dag, eve = await world.players("ada", "bob", "cy", "dag", "eve")
    return [await beat(world, *pair) for pair in ((ada, bob), (bob, cy), (dag, ada), (cy, ada), (eve, bob))]


@pytest.fixture
def replayed(monkeypatch):
    """The turn of each duel that is worked out again."""
    turns, apply_duel = [], rebuild.apply_duel
    monkeypatch.setattr(
        rebuild, "apply_duel", lambda runs, *rest: turns.append(runs[0].turn) or apply_duel(runs, *rest)
    )
    return turns


async def check_as_rebuilt(world):
    stored = await contents(world, "runs ratings entries")
    assert await operator(world).rebuild() == {"ratings": 0, "entries": 0}
    assert await contents(world, "runs ratings entries") == stored


async def test_only_the_duels_since_are_replayed(world, wins, replayed):
    before = await contents(world, "ratings")
    for turn, run in enumerate(wins, 1):
        for action in ("strike", "release"):
            replayed.clear()
            await operator(world).do(Order(action, "Why.", run=run))
            assert replayed == list(range(turn, 6))
            assert (await contents(world, "ratings") == before) == (action == "release")
            await check_as_rebuilt(world)


async def test_a_recount_that_was_cut_short_is_not_skipped_by_a_later_ruling(world, wins, monkeypatch):
    async def crash():
        raise ConnectionError

    monkeypatch.setattr(rebuild, "ROWS_A_WRITE", 1)
    for writes in range(2, 9):
        action = "release" if writes % 2 else "strike"
        await world.node.transactions.write(act, None, Order(action, "Why.", run=wins[1]))
        with pytest.raises(ConnectionError):
            await rebuild.rebuild_ratings(Interrupted(world.node.store, writes, crash), "eight-off", whole=False)
        await operator(world).do(Order(action, "Why.", run=wins[3]))
        await check_as_rebuilt(world)


async def test_duels_without_prior_ratings_are_replayed_from_the_start_once(world, wins, replayed):
    forget = "UPDATE runs SET prior_mu = NULL, prior_sigma = NULL, prior_turn = NULL"
    await world.node.store.write(lambda db: db.run(forget))
    await operator(world).do(Order("strike", "Why.", run=wins[3]))
    await operator(world).do(Order("strike", "Why.", run=wins[4]))
    assert replayed == [1, 2, 3, 4, 5, 5]
    await check_as_rebuilt(world)
