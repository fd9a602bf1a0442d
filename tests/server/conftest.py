"""Each test here runs on a single server, and those that tests/matrix.py lists also on PostgreSQL and Redis."""

import pytest

from tests.matrix import ON_A_CLUSTER, chosen


def pytest_generate_tests(metafunc):
    if "world" in metafunc.fixturenames and not metafunc.definition.get_closest_marker("sqlite_only"):
        cluster = [pytest.param("cluster", marks=pytest.mark.cluster)] if chosen(metafunc, ON_A_CLUSTER) else []
        metafunc.parametrize("backend", ["sqlite", *cluster], indirect=True)


@pytest.fixture
def backend(request):
    if not hasattr(request, "param"):
        return {}
    if request.param == "sqlite":
        settings = {}
    else:
        services = request.getfixturevalue("services")
        settings = services.new_cluster(services.migrated)
    request.getfixturevalue("traced")
    return settings
