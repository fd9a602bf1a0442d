"""The order in which waiting work is served, and how much of it may be running."""

import asyncio
from collections import Counter

import pytest

from kabal_engine import Refusal
from kabal_server.core.fair_queue import FairQueue
from kabal_server.core.turns import Bill, Turns, lane_of


def served(costs, turns):
    """Each lane asks again as soon as it is answered. Gives the time that each has had."""
    queue, had = FairQueue(), Counter()
    for lane in costs:
        queue.push(lane, lane)
    for _ in range(turns):
        lane = queue.pop()
        queue.done(lane, costs[lane])
        had[lane] += costs[lane]
        queue.push(lane, lane)
    return had


def test_dear_work_gets_no_more_time_than_cheap_work():
    dear, cheap = lane_of("a", "ada"), lane_of("b", "bob")
    had = served({dear: 50, cheap: 1}, 5000)
    assert had[dear] == pytest.approx(had[cheap], rel=0.05)


def test_many_accounts_have_one_addresss_time_and_many_addresses_leave_the_server_half():
    accounts = {lane_of("a", f"account {number}"): 5 for number in range(300)}
    others = {lane_of(f"address {number}", "ada"): 5 for number in range(9)}
    had = served({**accounts, **others, ("server",): 5}, 4000)
    assert had[("server",)] == pytest.approx(had.total() / 2, rel=0.05)
    assert sum(had[lane] for lane in accounts) == pytest.approx(had.total() / 20, rel=0.15)


@pytest.mark.parametrize("bystander", [lane_of("elsewhere", "bob"), lane_of("venue", "bob"), ("server",)])
def test_a_bystander_waits_for_one_job_of_a_flood(bystander):
    queue = FairQueue()
    for number in range(500):
        queue.push(lane := lane_of("venue", "", str(number)), lane)
    running = queue.pop()
    queue.push(bystander, bystander)
    queue.done(running, 30)
    assert queue.pop() == bystander


def test_newcomers_starve_nobody_and_are_forgotten():
    queue, order = FairQueue(), []
    for lane in [("regular",)] * 1000 + [("first",)]:
        queue.push(lane, lane)
    for number in range(2000):
        queue.push((str(number),), (str(number),))
        order.append(queue.pop())
        queue.done(order[-1], 1)
    assert order.count(("regular",)) > 10
    while queue.ready:
        queue.done(queue.pop(), 1)
    assert not queue._groups


async def test_no_player_or_address_holds_every_place_and_the_server_keeps_one():
    turns, inside, leave = Turns(6), [], asyncio.Event()

    async def hold(lane):
        async with turns.take(Bill(lane)):
            inside.append(lane)
            await leave.wait()

    lanes = [lane_of(address, player) for address in "abc" for player in "11234"] + [("server",)]
    holders = [asyncio.create_task(hold(lane)) for lane in lanes]
    await asyncio.sleep(0)
    assert ["".join(lane[1:]) for lane in inside] == ["a1", "a2", "a3", "b1", "b2", ""]
    holders.pop(1).cancel()
    holders.pop(0).cancel()
    leave.set()
    await asyncio.gather(*holders)
    assert len(inside) == len(lanes) - 1


async def test_work_that_nobody_waits_for_any_more_is_not_done():
    turns = Turns(1)
    with pytest.raises(Refusal, match="busy"):
        async with turns.take(Bill(lane_of("a", "ada"), wanted_until=0)):
            pytest.fail("It had its turn.")
    async with turns.take():
        pass
