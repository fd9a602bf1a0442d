import asyncio

import pytest

from kabal_server.core.clock import PlayClock
from kabal_server.core.scheduler import Scheduler
from kabal_server.core.tasks import RESTART_MS, Tasks
from tests.support.clock import FakeClock
from tests.support.world import eventually


async def test_a_service_that_fails_is_logged_and_started_again(caplog):
    clock, starts = FakeClock(), []
    tasks = Tasks(clock)

    async def service():
        starts.append(clock.monotonic)
        if len(starts) == 1:
            raise KeyError("unforeseen")
        await asyncio.Event().wait()

    tasks.keep_running("Refilling", service)
    await eventually(lambda: clock.timers)
    clock.advance(RESTART_MS)
    await eventually(lambda: len(starts) == 2)
    await tasks.stop_service("Refilling")
    assert caplog.messages == ["Refilling failed, and will be started again"]


async def test_a_service_is_stopped_even_if_it_swallows_a_cancellation():
    tasks, cancellations = Tasks(FakeClock()), []

    async def service():
        try:
            await asyncio.Event().wait()
        except asyncio.CancelledError as cancellation:
            cancellations.append(cancellation)

    tasks.keep_running("Listening", service)
    await asyncio.sleep(0)
    await tasks.stop_service("Listening")
    assert len(cancellations) == 1 and asyncio.all_tasks() == {asyncio.current_task()}


@pytest.mark.logs_errors
async def test_a_job_that_fails_runs_again_at_its_next_turn(world, caplog):
    clock, turns = FakeClock(), []
    tasks = Tasks(clock)
    scheduler = Scheduler(tasks, clock, PlayClock(clock), world.node.store)

    async def job():
        turns.append(clock.monotonic)
        raise KeyError("unforeseen")

    scheduler.every(250, job)
    scheduler.start()
    for _ in range(2):
        clock.advance(250)
        await eventually(lambda: not tasks.running)
    assert len(turns) == len(caplog.messages) == 2
