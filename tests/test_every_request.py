"""The benchmark of every request must know them all."""

import pytest

from tests.bench.every_request import catalogue


@pytest.mark.sqlite_only
async def test_every_request_route_and_command_has_a_sample(world, monkeypatch):
    assert catalogue.without_sample(world.node.router) == [], "Add these to tests/bench/every_request."

    forgotten = ["/api/key", "direct pause", "kabal admin rebuild", "ping"]
    monkeypatch.setattr(catalogue, "SAMPLES", [it for it in catalogue.SAMPLES if not {*it.names} & {*forgotten}])
    assert {*forgotten} <= {*catalogue.without_sample(world.node.router)}
