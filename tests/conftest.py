import gc
import logging
import os
import shutil
import signal

import pytest
from hypothesis import HealthCheck, settings

from kabal_server.store.schema import migrate_sqlite
from kabal_server.store.sqlite_file import DATABASE
from tests.support.processes import Shell
from tests.support.services import Services
from tests.support.world import World

pytest_plugins = ["tests.cluster_gaps"]

# The tests read English, whatever the machine's language.
os.environ["LANGUAGE"] = "en"
os.environ.pop("KABAL_LANGUAGE", None)
# Many container images set it, and then each of some hundreds of child processes compiles all of kabal again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# A shell's background job ignores Ctrl+C, and the commands that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--full-matrix", action="store_true", help="run every case on both stores and in both browsers")


@pytest.fixture(scope="module", autouse=True)
def _short_collections():
    """Going through all that earlier tests have left would stop this process, and any server in it, for seconds."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def services():
    """One PostgreSQL and one Redis for all the tests that leave them running."""
    # The tests crash PostgreSQL but never the machine, so it need not wait for the disk.
    with Services("--fsync=off", "--autovacuum=off") as services:
        yield services


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    """Copying it is much quicker than migrating."""
    path = tmp_path_factory.mktemp("migrated") / DATABASE
    migrate_sqlite(path)
    return path


@pytest.fixture
def backend():
    """The settings that choose a store and a hub."""
    return {}


@pytest.fixture
async def world(tmp_path, request, caplog, backend, migrated_file):
    """Mark a test with `settings(...)` to change the server's, and `logs_errors` if it should log any."""
    marker = request.node.get_closest_marker("settings")
    if not backend:
        (tmp_path / "data").mkdir(mode=0o700)
        shutil.copy(migrated_file, tmp_path / "data")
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
