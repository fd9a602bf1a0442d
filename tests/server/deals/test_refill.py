import pytest

from kabal_engine import GAMES
from kabal_engine.solver import Budget
from kabal_server.core.child_process import ChildFailed
from kabal_server.deals import repo
from kabal_server.deals.refill import Refill
from kabal_server.deals.worker import certify
from tests.support import wins


class KnownWorker:
    """Wins no Easthaven deal, and gives a known win for the other games."""

    cut_short = False

    async def ask(self, job):
        if job["game"] == "easthaven":
            return None
        record = wins.secret(job["game"])[0]
        return {"seed": record.deal, "moves": wins.line(record)[: -1 if self.cut_short else None]}


async def nothing_aside():
    return {}


def test_certifying_gives_up_on_a_game_that_it_cannot_win():
    assert certify(GAMES["easthaven"], Budget(positions=1)) is None


async def test_a_game_that_yields_no_deal_does_not_starve_the_others(world):
    refill = Refill(world.node.store, KnownWorker(), 1, lambda: None, nothing_aside)
    assert [await refill.add_one() for _ in range(3)] == [True, True, False]
    assert await world.node.store.read(repo.pool_sizes) == {"easthaven": 0, "eight-off": 1, "eight-off-easy": 1}


async def test_a_line_that_does_not_win_certifies_nothing(world):
    worker = KnownWorker()
    worker.cut_short = True
    with pytest.raises(ChildFailed):
        await Refill(world.node.store, worker, 1, lambda: None, nothing_aside).add_one()
    assert await world.query("SELECT seed FROM pool") == []
