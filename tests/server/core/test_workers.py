"""This module is also the one that its workers run."""

import asyncio
import os
import signal
import sys
import time
from pathlib import Path

import pytest

from kabal_server.core.workers import WorkerFailed, Workers

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it uses POSIX signals")


def answer(job):
    if job == "hang":
        time.sleep(1000)
    if job == "die":
        os._exit(3)
    if job == "raise":
        raise ValueError("no such card")
    if isinstance(job, Path) and not job.exists():
        job.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return os.getpid()


@pytest.fixture
async def workers():
    workers = Workers(__name__)
    yield workers
    await workers.close()


def is_gone(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return True
    return False


async def test_a_worker_that_gives_no_answer_is_replaced(workers, monkeypatch):
    first = await workers.ask("pid")
    with monkeypatch.context() as hurried, pytest.raises(WorkerFailed, match="gave no answer"):
        hurried.setattr(workers, "_seconds", 0.5)
        await workers.ask("hang")
    assert await workers.ask("pid") != first
    assert is_gone(first)


async def test_a_fault_or_a_death_fails_one_job(workers):
    failed, died, pid = await asyncio.gather(*map(workers.ask, ("raise", "die", "pid")), return_exceptions=True)
    assert (type(failed), type(died), "no such card" in str(failed)) == (WorkerFailed, WorkerFailed, True)
    os.kill(pid, signal.SIGKILL)
    last = await workers.ask("pid")
    await workers.close()
    assert last != pid and is_gone(pid) and is_gone(last)


async def test_a_job_outlives_one_worker_that_is_killed_at_it(workers, tmp_path):
    first = await workers.ask("pid")
    assert await workers.ask(tmp_path / "killed") != first


async def test_a_cancelled_job_is_dropped_and_costs_no_worker(workers, tmp_path):
    first = await workers.ask("pid")
    os.kill(first, signal.SIGSTOP)
    asked = [asyncio.ensure_future(workers.ask(job)) for job in ("pid", tmp_path / "killed")]
    await asyncio.sleep(0)
    for job in reversed(asked):  # Or a thread that wakes between the two could begin the second.
        job.cancel()
    await asyncio.wait(asked)
    os.kill(first, signal.SIGCONT)
    assert await workers.ask("pid") == first


async def test_closing_ends_a_job_and_starts_no_worker_for_it(workers):
    pid = await workers.ask("pid")
    hanging = asyncio.ensure_future(workers.ask("hang"))
    await asyncio.sleep(0)
    await workers.close()
    with pytest.raises(WorkerFailed, match="closed"):
        await hanging
    assert is_gone(pid)


async def test_files_in_the_working_folder_shadow_nothing(workers, tmp_path, monkeypatch):
    for module in ("multiprocessing", "random", "signal", "pickle", "asyncio"):
        (tmp_path / f"{module}.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    assert await workers.ask("pid") != os.getpid()
