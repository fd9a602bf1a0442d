import pytest

from tests.support.balancer import Balancer
from tests.support.cluster import Cluster
from tests.support.crowd import Crowd


@pytest.fixture(autouse=True)
def _one_redis_between_tests(request):
    services = request.getfixturevalue("services") if "services" in request.fixturenames else None
    yield
    if services:
        services.stop_other_redises()


@pytest.fixture
async def cluster(shell, services):
    """Both nodes start at once, on an empty database."""
    cluster = Cluster(shell, services.new_cluster())
    await cluster.start(0, 1)
    return cluster


@pytest.fixture
async def crowd(cluster):
    async with Balancer(cluster.ports) as balancer, Crowd(seed=8) as crowd:
        await crowd.gather(balancer.url, 8)
        await crowd.after_more_moves(300)
        yield crowd
