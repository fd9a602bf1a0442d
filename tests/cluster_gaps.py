"""After a whole run, names the SQL and the events that tests/server tried on a single server but never on a cluster."""

import inspect
import re
from functools import wraps
from importlib import import_module

import pytest

from kabal_server.cluster.hub import LocalHub
from kabal_server.core.database import Db

ASKING = {"all", "tuples", "many", "rows", "row", "only", "exists", "column", "value", "run"}


@pytest.fixture
def traced(request, monkeypatch, record_property):
    """Notes each statement with its values' types, since PostgreSQL casts by them, and each kind of event."""
    seen = set()

    def noting_sql(method):
        @wraps(method)
        def call(db, /, *args, **values):
            asker = inspect.currentframe().f_back.f_code.co_filename
            # The scheduler joins its deadlines in ever new ways, and its own test sends PostgreSQL them all.
            if asker.endswith("repo.py") and not asker.endswith("causes_repo.py") and all(args):
                named = args[1][0] if method.__name__ == "many" else values
                kinds = sorted(f"{name}:{type(it).__name__}" for name, it in named.items() if it is not None)
                sql = next(it for it in args if isinstance(it, str))
                # What SQLite has stored as a boolean comes back as an integer.
                seen.add(re.sub(r"\s+", " ", f"{sql} {kinds}").replace(":bool'", ":int'"))
            return method(db, *args, **values)

        return call

    def publish(hub, events, deliver=LocalHub.publish):
        seen.update(type(event).__name__ for event in events)
        deliver(hub, events)

    import_module("kabal_server.store.postgres")
    for kind in (Db, *Db.__subclasses__()):
        for name in vars(kind).keys() & ASKING:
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
