import gc
import logging
import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.processes import Shell
from tests.support.services import Services
from tests.support.world import World

# The tests read English, whatever the machine's language.
os.environ["LANGUAGE"] = "en"
os.environ.pop("KABAL_LANGUAGE", None)

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="module", autouse=True)
def _short_collections():
    """Going through all that earlier tests have left would stop this process, and any server in it, for seconds."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def services():
    """One PostgreSQL and one Redis for all the tests that leave them running."""
    with Services() as services:
        yield services


@pytest.fixture
def backend():
    """The settings that choose a store and a hub."""
    return {}


@pytest.fixture
async def world(tmp_path, request, caplog, backend):
    """Mark a test with `settings(...)` to change the server's, and `logs_errors` if it should log any."""
    marker = request.node.get_closest_marker("settings")
    world = World(tmp_path / "data", **backend, **(marker.kwargs if marker else {}))
    await world.start()
    yield world
    await world.close()
    if not request.node.get_closest_marker("logs_errors"):
        assert [it.getMessage() for it in caplog.get_records("call") if it.levelno >= logging.ERROR] == []


@pytest.fixture
def shell(tmp_path):
    shell = Shell(tmp_path)
    yield shell
    shell.close()
