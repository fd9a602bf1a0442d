import asyncio
import time

import asyncpg
import pytest
import redis.asyncio

from tests.support import wins
from tests.support.wire import Wire

pytestmark = pytest.mark.cluster


async def on(cluster, index, **proof):
    return await (await Wire.open(cluster.nodes[index].url)).hello(**proof)


async def test_a_room_its_spectator_and_its_clock_span_nodes_whose_clocks_differ(cluster):
    ada, bob, fan = await on(cluster, 0, name="ada"), await on(cluster, 1, name="bob"), await on(cluster, 1, name="fan")
    assert bob.welcome["now"] - ada.welcome["now"] > 6000
    code = (await ada.ask("create_room", game="eight-off"))["code"]
    await fan.ask("watch", code=code)
    await bob.ask("join_room", code=code)
    await asyncio.gather(ada.ask("ready"), bob.ask("ready"))
    await asyncio.gather(ada.get("run"), bob.get("run"))

    # Each reading of the clock lies between our own asking and hearing, so the starts that they imply must overlap.
    starts = []
    for player in (ada, bob):
        asked, state, heard = time.monotonic(), await player.ask("sync", run=player.run["run"]), time.monotonic()
        starts.append([moment * 1000 - state["elapsed_ms"] for moment in (asked, heard)])
    assert max(start[0] for start in starts) - min(start[1] for start in starts) < 100

    line = wins.line(wins.secret("eight-off")[0])
    await ada.play(line[:-1])
    assert (await bob.get("progress"))["players"][0]["id"] == (await fan.get("progress"))["players"][0]["id"] == ada.id
    await ada.play(line[-1:])
    await bob.get("limit")
    await bob.resign()
    assert await ada.get("result") == await bob.get("result")
    await fan.get("contest", closed=True)
    assert [entry.name for entry in (await cluster.api(1).leaderboard("eight-off")).entries] == ["ada"]
    assert await cluster.api(0).replay_text(ada.run["run"]) == await cluster.api(1).replay_text(ada.run["run"])


async def test_one_name_one_daily_one_attempt_one_connection_and_one_ban(cluster):
    wires = [await Wire.open(node.url) for node in cluster.nodes]
    answers = await asyncio.gather(*(wire.ask("hello", protocol=1, name="twin") for wire in wires))
    assert sorted(answer["type"] for answer in answers) == ["error", "welcome"]

    ada, bob = await on(cluster, 0, name="ada"), await on(cluster, 1, name="bob")
    first, second = await asyncio.gather(*(player.ask("daily", game="easthaven") for player in (ada, bob)))
    assert first["contest"] == second["contest"]
    elsewhere = await on(cluster, 1, token=ada.token)
    assert (await ada.get("error"))["code"] == "replaced"
    assert (await elsewhere.ask("daily", game="easthaven"))["run"] == first["run"]
    await elsewhere.resign()
    assert await (await on(cluster, 0, token=ada.token)).refused("daily", game="easthaven") == "already_played"

    await asyncio.to_thread(cluster.shell.run, "admin", "ban", "bob", "--database", cluster.settings["database"])
    assert (await bob.get("error"))["code"] == "banned"


async def test_rate_limits_are_shared(cluster):
    for node in cluster.nodes:
        node.terminate()
        await asyncio.to_thread(node.wait)
    await cluster.start(0, 1, KABAL_NO_RATE_LIMITS="0", KABAL_ACCOUNT_BURST="1")
    await on(cluster, 0, name="ada")
    assert await (await Wire.open(cluster.nodes[1].url)).refused("hello", protocol=1, name="bob") == "rate_limited"


async def test_a_move_waits_for_a_takeover_in_flight_and_is_then_refused(cluster):
    """The fence rests on which updates PostgreSQL counts as changing a key, which its manual says may change."""
    ada = await on(cluster, 0, name="ada")
    run = (await ada.ask("practice", game="easthaven", deal=1))["run"]
    rival_node = await asyncpg.connect(cluster.settings["database"])
    async with rival_node.transaction(), asyncio.timeout(5):
        await rival_node.execute("UPDATE runs SET epoch = 99")
        await ada.send("move", run=run, seq=1, move="deal")
        while not await cluster.table("pg_locks WHERE NOT granted"):
            assert await cluster.table("journal") == []
    await rival_node.close()
    await ada.get("error")
    assert await cluster.table("journal") == []


async def test_a_node_is_sent_nothing_of_a_race_until_one_of_its_sessions_follows_it(cluster):
    ada, bob = await on(cluster, 0, name="ada"), await on(cluster, 0, name="bob")
    async with redis.asyncio.from_url(cluster.settings["redis"]) as hub, hub.pubsub() as overheard:
        await overheard.psubscribe(f"kabal:{(await cluster.api(0).key())[:12]}:*")

        async def heard():
            messages = []
            while message := await overheard.get_message(timeout=0.05):
                messages.append(str(message["data"]))
            return "".join(messages)

        code = (await ada.ask("create_room", game="eight-off"))["code"]
        await bob.ask("join_room", code=code)
        await asyncio.gather(ada.ask("ready"), bob.ask("ready"))
        await asyncio.gather(ada.get("run"), bob.get("run"))
        line = wins.line(wins.secret("eight-off")[0])
        await ada.play(line[:1])
        await bob.get("progress")
        assert ada.id not in await heard()

        fan = await on(cluster, 1, name="fan")
        await fan.ask("watch", code=code)
        await ada.play(line[1:2])
        await fan.get("progress")
        assert ada.id in await heard()
