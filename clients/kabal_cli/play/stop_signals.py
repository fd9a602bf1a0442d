"""Gives the command a last moment to save when it is told to stop, or when its terminal is closed."""

import asyncio
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def before_being_stopped(save: Callable[[], object]) -> Iterator[None]:
    """The signal then ends the process as it would have. One that is ignored or handled elsewhere is left alone."""
    loop, taken = asyncio.get_running_loop(), list[signal.Signals]()

    def stop(number: signal.Signals) -> None:
        try:
            save()
        finally:
            loop.remove_signal_handler(number)
            signal.raise_signal(number)

    if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
        taken = [it for it in (signal.SIGTERM, signal.SIGHUP) if signal.getsignal(it) == signal.SIG_DFL]
    for number in taken:
        loop.add_signal_handler(number, stop, number)
    try:
        yield
    finally:
        for number in taken:
            loop.remove_signal_handler(number)
