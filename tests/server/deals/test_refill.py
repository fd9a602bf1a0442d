import itertools

import pytest

from kabal_engine import GAMES
from kabal_engine.grade import GRADES
from kabal_engine.grading import grade_of
from kabal_engine.solver import Budget
from kabal_server.core.workers import WorkerFailed, Workers
from kabal_server.deals import repo
from kabal_server.deals.refill import Refill
from kabal_server.deals.stock import Stock
from kabal_server.deals.worker import certify
from tests.support import wins


class KnownWorker:
    """Wins no Easthaven deal. For the other games it gives the known wins in turn, as easy, medium and hard."""

    cut_short = False

    def __init__(self):
        self.wins = {game: itertools.cycle(zip(wins.secret(game), GRADES, strict=True)) for game in GAMES}

    async def ask(self, job):
        if job["game"] == "easthaven":
            return None
        record, grade = next(self.wins[job["game"]])
        return {"seed": record.deal, "moves": wins.line(record)[: -1 if self.cut_short else None], "grade": grade}


def refill_of(world, worker, aside=None):
    async def wanted_aside():
        return aside or {}

    return Refill(world.node.store, worker, 1, lambda: None, wanted_aside)


async def fill(refill):
    for _ in range(50):
        if not await refill.add_one():
            return
    raise AssertionError("The pool never became full.")


def test_certifying_gives_up_on_a_game_that_it_cannot_win():
    assert certify(GAMES["easthaven"], Budget(positions=1)) is None


async def test_every_stock_is_filled_although_one_game_yields_no_deal(world):
    await fill(refill_of(world, KnownWorker(), {Stock("eight-off", "hard", aside=True): 1}))
    assert await world.node.store.read(repo.pool_sizes) == {"easthaven": 0, "eight-off": 1, "eight-off-easy": 1}
    graded = await world.query("SELECT game, grade, aside FROM pool WHERE by_grade")
    assert sorted(Stock(**row) for row in graded) == sorted(
        [Stock(game, grade) for game in ("eight-off", "eight-off-easy") for grade in GRADES]
        + [Stock("eight-off", "hard", aside=True)]
    )


async def test_a_run_on_the_graded_stocks_does_not_starve_the_plain_ones(world):
    refill = refill_of(world, KnownWorker())
    await fill(refill)
    await world.node.store.write(lambda db: db.run("DELETE FROM pool"))
    for _ in range(4):
        await refill.add_one()
    sizes = await world.node.store.read(repo.stock_sizes)
    assert (sizes[Stock("eight-off")], sizes[Stock("eight-off-easy")], sum(sizes.values())) == (1, 1, 4)


async def test_a_line_that_does_not_win_certifies_nothing(world):
    worker = KnownWorker()
    worker.cut_short = True
    with pytest.raises(WorkerFailed):
        await refill_of(world, worker).add_one()
    assert await world.query("SELECT seed FROM pool") == []


async def test_the_dailies_and_the_pool_of_an_earlier_release_are_graded_later(world, stock):
    ada = await world.player("ada")
    await stock(2)
    assert (await ada.ask("daily", game="eight-off"))["grade"] is None
    worker = Workers("kabal_server.deals.worker")
    try:
        await refill_of(world, worker).grade_old_deals()
    finally:
        await worker.close()
    daily, pooled = (grade_of(GAMES["eight-off"], f"{number:064x}") for number in range(2))
    assert (await ada.ask("sync", run=ada.run["run"]))["grade"] == daily
    assert await world.query("SELECT grade FROM pool") == [{"grade": pooled}]
    assert await world.node.store.read(repo.ungraded_deals) == []


async def test_a_stock_that_is_emptied_as_fast_as_it_fills_starves_no_other(world):
    drained = Stock("eight-off", aside=True)
    refill = refill_of(world, KnownWorker(), {drained: 100})
    refill._sizes = {Stock("eight-off"): 10}
    for _ in range(6):
        await refill.add_one()
        await world.node.store.write(lambda db: db.run("DELETE FROM pool WHERE aside"))
    assert (await world.node.store.read(repo.pool_sizes))["eight-off"] == 3
