"""After a whole run, names the SQL and the events that tests/server tried on a single server but never on a cluster."""

import inspect
import re
from functools import wraps
from importlib import import_module
from pathlib import Path

import pytest

from kabal_server.cluster.hub import LocalHub
from kabal_server.core.database import Db

TESTS = str(Path(__file__).parent)


def _is_the_tests_own():
    frame = inspect.currentframe().f_back.f_back
    while isinstance(frame.f_locals.get("self"), Db) or frame.f_code.co_filename == __file__:
        frame = frame.f_back
    return frame.f_code.co_filename.startswith(TESTS)


@pytest.fixture
def traced(request, monkeypatch, record_property):
    """Notes each statement with its values' types, since PostgreSQL casts by them, and each kind of event."""
    seen = set()

    def noting_sql(method):
        @wraps(method)
        def call(db, sql, /, *rows, **values):
            if not _is_the_tests_own() and all(rows):
                kinds = sorted(f"{name}:{type(it).__name__}" for name, it in (rows[0][0] if rows else values).items())
                seen.add(re.sub(r"\s+", " ", f"{sql} {kinds}"))
            return method(db, sql, *rows, **values)

        return call

    def publish(hub, events, deliver=LocalHub.publish):
        seen.update(type(event).__name__ for event in events)
        deliver(hub, events)

    import_module("kabal_server.store.postgres")
    for kind in Db.__subclasses__():
        for name in vars(kind).keys() & {"all", "tuples", "many"}:
            monkeypatch.setattr(kind, name, noting_sql(getattr(kind, name)))
    monkeypatch.setattr(LocalHub, "publish", publish)
    yield
    record_property("cluster" if request.node.get_closest_marker("cluster") else "sqlite", sorted(seen))


def pytest_terminal_summary(terminalreporter, config):
    tried = {"sqlite": {}, "cluster": {}}
    for report in terminalreporter.getreports(""):
        for store, seen in report.user_properties:
            tried[store] |= dict.fromkeys(seen, report.nodeid)
    whole = config.args_source != config.ArgsSource.ARGS and not config.option.keyword and not config.option.markexpr
    if whole and tried["cluster"] and (gaps := tried["sqlite"].keys() - tried["cluster"].keys()):
        terminalreporter.section("never run on a cluster: add these tests to tests/matrix.py", yellow=True)
        for gap in sorted(gaps, key=tried["sqlite"].get):
            terminalreporter.line(f"{tried['sqlite'][gap]}: {gap[:100]}")
