import pytest

from kabal_server.core.settings import ServerSettings
from kabal_server.deals import repo
from kabal_server.deals.dealer import Secret
from kabal_server.deals.pool import DealPool
from kabal_server.deals.stock import Stock


@pytest.fixture
async def stock(world):
    """Gives the server a pool that only the test refills. Deals with no grade are stored as release 1.0 stored them."""
    world.dealer = DealPool(ServerSettings(**world.settings))
    await world.restart()
    seeds = (f"{number:064x}" for number in range(1000))

    async def stock(count, grade=None, *, plain=False, aside=False):
        into = Stock("eight-off", None if plain else grade, aside)
        for _ in range(count):
            secret = Secret(next(seeds), "a line", grade)
            await world.node.store.write(lambda db, secret=secret: repo.add_deal(db, into, secret))

    return stock
