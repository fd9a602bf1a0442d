"""Two real nodes behind a plain balancer, under load, and each thing that can fail."""

import asyncio
import itertools
import signal

import pytest
import redis.asyncio

from tests.support import wins
from tests.support.balancer import Balancer
from tests.support.cup import cup_through_faults
from tests.support.wire import Wire
from tests.support.world import http_get

pytestmark = pytest.mark.cluster


async def until_ready(cluster, status):
    async with asyncio.timeout(30):
        for node in cluster.nodes:
            while (await http_get(node.url, "/readyz"))[0] != status:  # noqa: ASYNC110
                await asyncio.sleep(0.05)


async def test_a_node_dies(cluster, crowd):
    cluster.nodes[0].kill()
    await crowd.after_more_moves(1500)
    await cluster.check(crowd)
    assert not any(run["interrupted"] for run in await cluster.table("runs")), "the clocks never stopped"


@pytest.mark.timeout(240)
async def test_a_tournament_goes_on_as_its_nodes_die_in_turn(cluster):
    turns = itertools.cycle((0, 1))

    async def kill_and_start_again():
        cluster.nodes[index := next(turns)].kill()
        await asyncio.to_thread(cluster.nodes[index].wait)
        await cluster.start(index)

    async with Balancer(cluster.ports) as balancer:
        await cup_through_faults(balancer.url, kill_and_start_again, seed=2)


async def test_nodes_are_restarted_one_by_one(cluster, crowd):
    for index in (0, 1):
        cluster.nodes[index].terminate()
        assert await asyncio.to_thread(cluster.nodes[index].wait) == 0
        await cluster.start(index)
        await crowd.after_more_moves(400)
    await cluster.check(crowd)


@pytest.mark.parametrize("service", ["redis", "postgres"])
async def test_a_service_crashes_and_restarts(cluster, crowd, services, service):
    daemon = getattr(services, service)
    daemon.stop()
    try:
        await until_ready(cluster, 503)
    finally:
        await asyncio.to_thread(daemon.start)
    await until_ready(cluster, 200)
    await crowd.after_more_moves(1000)
    await cluster.check(crowd)


async def test_redis_is_emptied_and_loses_events(cluster, crowd):
    async with redis.asyncio.from_url(cluster.settings["redis"]) as store:
        for _ in range(5):
            await store.flushall()
            assert await store.client_kill_filter(_type="pubsub") <= 2
            await crowd.after_more_moves(200)
    await cluster.check(crowd)


async def test_a_frozen_node_wakes_and_cannot_write_to_a_run_that_has_moved(cluster):
    frozen, other = cluster.nodes
    old = await (await Wire.open(frozen.url)).hello(name="ada")
    await old.ask("practice", game="eight-off", deal=1)
    await old.play(["TC-c"])
    frozen.send_signal(signal.SIGSTOP)
    await old.send("move", run=old.run["run"], seq=2, move="8C-c")

    new = await (await Wire.open(other.url)).hello(token=old.token)
    assert (await new.get("run"))["seq"] == 1
    frozen.send_signal(signal.SIGCONT)
    assert (await old.get("error"))["code"] == "replaced"
    assert [message["seq"] for message in old.heard if message["type"] == "moved"] == [1]
    await new.play(["7D-c"])
    assert [row["move"] for row in await cluster.table("journal ORDER BY seq")] == ["TC-c", "7D-c"]


async def test_a_node_freezes_under_load_until_it_is_taken_for_dead(cluster, crowd):
    cluster.nodes[0].send_signal(signal.SIGSTOP)
    cluster.ports.pop(0)  # As the balancer's health check would.
    async with asyncio.timeout(30):
        while len(await cluster.table("nodes")) > 1:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    await crowd.after_more_moves(1000)
    cluster.nodes[0].send_signal(signal.SIGCONT)
    await crowd.after_more_moves(500)
    await cluster.check(crowd)


async def test_the_contest_of_a_dead_node_whose_players_never_return_is_settled(cluster):
    cluster.nodes[1].kill()
    await cluster.start(1, KABAL_AWAY_SECONDS="0.5")
    ada, bob = [
        await (await Wire.open(cluster.nodes[index].url)).hello(name=name) for index, name in enumerate(["ada", "bob"])
    ]
    for player in (ada, bob):
        await player.ask("queue", game="easthaven")
    await ada.get("run")
    await ada.play(wins.line(wins.secret("easthaven")[0])[:-1])
    await bob.get("run")
    cluster.nodes[0].kill()
    await bob.resign()
    first = (await bob.get("result"))["standings"][0]
    assert (first["name"], first["outcome"], first["foundation"], first["rating"]["after"]) == (
        "ada",
        "abandoned",
        51,
        1605,
    )
