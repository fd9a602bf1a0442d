"""This module is also the one that its workers run."""

import asyncio
import os
import signal
import sys
import time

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
    while not is_gone(pid):  # noqa: ASYNC110 - there is no event to wait on
        await asyncio.sleep(0.05)
    last = await workers.ask("pid")
    await workers.close()
    assert last != pid and is_gone(last)


async def test_files_in_the_working_folder_shadow_nothing(workers, tmp_path, monkeypatch):
    for module in ("multiprocessing", "random", "signal", "pickle", "pebble"):
        (tmp_path / f"{module}.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    assert await workers.ask("pid") != os.getpid()
