"""How much a duel asks of the store, which is what most of its CPU follows.

A statement is each one that a feature sends, and each set of values of a `many`. The journal's inserts are left out,
since all who move at once share them, and so are the jobs that serve many duels in one round: the heartbeat, the
reading of deadlines, notes of bursts, new holds and the backlog of examinations. BEGIN, COMMIT and SQLite's savepoint
come once with each read or write, and those are counted apart, as are PostgreSQL's advisory locks.
"""

from collections import Counter

import pytest

from kabal_server.core.transaction import Transactions
from kabal_server.store import postgres, sqlite_statements, sqlite_writer
from tests.bench.racer import winning_line

pytestmark = pytest.mark.settings(countdown=0, hold_ms_per_decision=300)


@pytest.fixture
async def cost(world, monkeypatch):
    counts = Counter()

    def count(kind, method, name, how_many=lambda *_: 1):
        original = getattr(kind, method)

        def counting(self, /, *args, **values):
            counts[name] += how_many(self, *args)
            return original(self, *args, **values)

        monkeypatch.setattr(kind, method, counting)

    await world.idle()
    count(sqlite_statements.SqliteDb, "tuples", "statements")
    count(postgres._Transaction, "all", "statements")
    count(postgres._Transaction, "lock", "locks", lambda db, *keys: db._keys is not None and not db._keys >= set(keys))
    for kind in (sqlite_writer._Transaction, postgres._Transaction):
        count(kind, "many", "statements", lambda db, sql, rows: len(rows))
    count(Transactions, "read", "reads")
    count(Transactions, "write", "writes")
    return counts


def assert_at_most(cost, **most):
    assert cost["statements"] and cost["writes"] and cost <= Counter(most), cost


async def ask(world, player, request, answer, **fields):
    """With no `id`, as the benchmark does. One with an `id` takes two more statements, to keep its answer."""
    player.unread.clear()
    await player.send(request, **fields)
    answered = await player.get(answer)
    await world.idle()
    return answered


async def start_duel(world, ada, bob, deal=1):
    code = (await ask(world, ada, "create_room", "room", game="eight-off", deal=deal))["code"]
    await ask(world, bob, "join_room", "room", code=code)
    await ask(world, ada, "ready", "room")
    await ask(world, bob, "ready", "run")
    await ada.get("run")


async def finish_duel(world, players, line):
    for player in players:
        await player.play(line)
        await ask(world, player, "resign", "finished", run=player.run["run"])
    results = [await player.get("result") for player in players]
    for player in players:
        await world.drop(player)
    return [standing["status"] for standing in results[0]["standings"]]


async def test_a_whole_duel_in_a_room(world, cost):
    players = await world.players("ada", "bob")
    await start_duel(world, *players)
    assert await finish_duel(world, players, winning_line(1)[:80]) == ["held", "held"]
    assert_at_most(cost, statements=57, writes=10, reads=0, locks=19)


async def test_a_whole_duel_on_a_secret_deal_whose_runs_are_examined_by_a_child_process(world, cost):
    players = await world.players("ada", "bob")
    await start_duel(world, *players, deal="winnable")
    assert await finish_duel(world, players, world.winning_line(players[0])[:-1]) == ["held", "held"]
    assert_at_most(cost, statements=69, writes=12, reads=2, locks=21)


async def test_a_whole_quick_match(world, cost):
    players = await world.players("ada", "bob")
    for player in players:
        await ask(world, player, "queue", "queued", game="eight-off")
    for player in players:
        await player.get("run")
    assert await finish_duel(world, players, world.winning_line(players[0])[:5]) == ["ok", "ok"]
    assert_at_most(cost, statements=78, writes=9, reads=5, locks=14)


async def test_a_reconnection_in_mid_race(world, cost):
    ada, bob = await world.players("ada", "bob")
    await start_duel(world, ada, bob)
    await ada.play(winning_line(1)[:5])
    cost.clear()
    await world.drop(ada)
    assert (await (await world.back(ada)).get("run"))["seq"] == 5
    assert_at_most(cost, statements=14, writes=2, reads=0, locks=5)


async def test_a_burst_that_has_yet_to_be_saved_holds_a_run_that_is_judged_as_it_ends(world, cost):
    ada, bob = await world.players("ada", "bob")
    await start_duel(world, ada, bob)
    for _ in range(60):  # Long enough for the pace of the whole to be a hand's, on a link that is working.
        await world.wait(2)
        await ada.ask("ping")
    await ada.play(winning_line(1)[:80])
    assert await world.query("SELECT 1 FROM bursts") == []
    cost.clear()
    assert ((await ada.resign())["status"], cost["writes"]) == ("held", 1)
    assert (await bob.get("finished"))["reason"] is None
