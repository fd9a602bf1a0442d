"""Working ratings out again while play goes on."""

import pytest

from kabal_server.moderation.actions import Order, act
from kabal_server.rankings import rebuild
from kabal_server.rankings.repo import games_to_recount
from tests.support.moderation import beat, contents, operator


class Interrupted:
    """A store that lets something else happen before one of its writes."""

    def __init__(self, store, before_write, happen):
        self.read, self._store, self._left, self._happen = store.read, store, before_write, happen

    async def write(self, work):
        self._left -= 1
        if self._left == 0:
            await self._happen()
        return await self._store.write(work)


@pytest.mark.parametrize("meanwhile", ["a duel", "a strike", "a crash"])
@pytest.mark.settings(no_rate_limits=True)
async def test_a_recount_ends_right_whatever_happens_half_way(world, monkeypatch, meanwhile):
    monkeypatch.setattr(rebuild, "ROWS_A_WRITE", 1)
    monkeypatch.setattr(rebuild, "DUELS_A_READ", 2)
    ada, bob, cy = await world.players("ada", "bob", "cy")
    runs = [await beat(world, *pair) for pair in ((ada, bob), (bob, cy), (cy, ada))]
    admin, store = operator(world), world.node.store

    async def crash():
        raise ConnectionError

    if meanwhile == "a duel":
        await world.duel(bob, cy)
        await world.win(bob)
    happen = {
        "a duel": cy.resign,
        "a strike": lambda: admin.do(Order("strike", "Too.", run=runs[1])),
        "a crash": crash,
    }[meanwhile]
    await world.node.transactions.write(act, None, Order("strike", "A solver.", run=runs[0]))
    recount = rebuild.rebuild_ratings(Interrupted(store, 2, happen), "eight-off")
    if meanwhile == "a crash":
        with pytest.raises(ConnectionError):
            await recount
        assert await bob.all("notices") == []
        await world.wait(1)
    else:
        await recount
    stored = await contents(world, "runs")
    assert await store.read(games_to_recount) == []
    assert await admin.rebuild() == {"ratings": 0, "entries": 0}
    assert await contents(world, "runs") == stored


@pytest.mark.settings(no_rate_limits=True)
async def test_a_rebuild_locks_only_for_a_wrong_player_and_keeps_a_win_that_comes_meanwhile(world):
    ada, bob = await world.players("ada", "bob")
    await beat(world, ada, bob)
    await world.duel(ada, bob)
    await world.node.store.write(lambda db: db.run("DELETE FROM entries WHERE player_id = :id", id=ada.id))
    store = Interrupted(world.node.store, 1, lambda: world.win(ada, after=50))
    assert await rebuild.rebuild_entries(store, [bob.id], lambda *_: None) == 0
    assert (await world.board("fastest"))["entries"] == []
    assert await rebuild.rebuild_entries(store, [ada.id], lambda *_: None) == 1
    assert [it["ms"] for it in (await world.board("fastest"))["entries"]] == [50_000]
    assert await operator(world).rebuild() == {"ratings": 0, "entries": 0}
