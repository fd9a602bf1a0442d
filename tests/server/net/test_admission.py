"""A flood of HTTP requests leaves the event loop some rest, and a trickle never waits."""

from types import SimpleNamespace

import pytest

from kabal_server.net.limits import admission


@pytest.mark.parametrize(("apart", "share_at_rest"), [(0.0004, 0.69), (0.02, 0)])
async def test_the_loop_rests_only_in_a_flood(monkeypatch, apart, share_at_rest):
    time = SimpleNamespace(now=100.0, rested=0.0)

    async def sleep(seconds):
        time.now += seconds
        time.rested += seconds

    monkeypatch.setattr(admission, "perf_counter", lambda: time.now)
    monkeypatch.setattr(admission, "asyncio", SimpleNamespace(sleep=sleep))
    gate = admission.Admission()
    for _ in range(500):
        await gate.wait(("clients", "127.0.0.1"))
        time.now += apart
    assert time.rested / (time.now - 100) == pytest.approx(share_at_rest, abs=0.02)
