"""Runs `kabal` commands in one child process, so that their times leave out Python's start and the imports."""

import gc
import io
import os
import pkgutil
import signal
import sys
import time
from contextlib import chdir, redirect_stderr, redirect_stdout
from functools import cache
from importlib import import_module
from pathlib import Path

import kabal_cli
from kabal_cli.main import main

from .meters import SqliteMeter

_meter = cache(SqliteMeter)


class _Screen(io.StringIO):
    """Its user presses Ctrl+C on reading these words."""

    encoding = "utf-8"

    def __init__(self, words):
        super().__init__()
        self._words = words

    def write(self, text):
        if self._words and self._words in text:
            signal.raise_signal(signal.SIGINT)
        return super().write(text)


def get_ready():
    for module in pkgutil.walk_packages(kabal_cli.__path__, "kabal_cli."):
        if "__main__" not in module.name and ".tui" not in module.name:
            import_module(module.name)
    import_module("kabal_protocol.codec").prepare()
    gc.freeze()


def run(words, environment, typed, until):
    """Returns its exit code, what it printed, its CPU seconds and its work on SQLite."""
    meter = _meter()
    for name in [it for it in os.environ if it.startswith("KABAL_")]:
        del os.environ[name]
    os.environ.update(environment)
    home, screen, code = Path(environment["KABAL_HOME"]), _Screen(until), 0
    (home / "typed").write_text(typed)
    sys.argv, sys.stdin = ["kabal", *words], (home / "typed").open()
    cpu = time.process_time()
    with chdir(home), redirect_stdout(screen), redirect_stderr(screen):
        try:
            main()
        except SystemExit as end:
            code = end.code
    return code, screen.getvalue(), time.process_time() - cpu, meter.take()
