"""Every test here is run on both stores and both hubs."""

import pytest


def pytest_generate_tests(metafunc):
    if "world" in metafunc.fixturenames and not metafunc.definition.get_closest_marker("sqlite_only"):
        metafunc.parametrize("backend", ["sqlite", pytest.param("cluster", marks=pytest.mark.cluster)], indirect=True)


@pytest.fixture
def backend(request):
    if getattr(request, "param", "") != "cluster":
        return {}
    services = request.getfixturevalue("services")
    return services.new_cluster(services.migrated)
