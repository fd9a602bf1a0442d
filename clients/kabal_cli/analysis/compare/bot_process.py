"""Starts a bot's process, asks it for moves, and ends it when it takes too long."""

import json
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from typing import IO, Final

from kabal_engine import Position, Refusal

from .entrants import Entrant

LOADING_SECONDS: Final = 60
_LONGEST_ANSWER: Final = 1 << 20


class Crashed(Exception):
    """Its text says how."""


class BotProcess:
    def __init__(self, entrant: Entrant) -> None:
        self.entrant = entrant
        self._process: subprocess.Popen[bytes] | None = None
        self._answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def start(self) -> None:
        """Loads the bot, unless it is running already. Raises Crashed."""
        if self._process:
            return
        # -P: files in the current folder must not shadow the engine.
        command = [sys.executable, "-P", "-m", f"{__package__}.child", self.entrant.file, self.entrant.member]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)
        self._answers = queue.SimpleQueue()
        threading.Thread(target=_read_lines, args=(self._process.stdout, self._answers), daemon=True).start()
        try:
            self._answer(LOADING_SECONDS)
        except TimeoutError:
            raise Crashed(Refusal.of("bad_bot.slow_to_load", seconds=LOADING_SECONDS)) from None
        except Crashed:
            self.stop()
            raise

    def ask(self, position: Position, seconds: float, *, is_new_deal: bool) -> list[str]:
        """The bot's next moves. Raises Crashed or TimeoutError."""
        assert self._process and self._process.stdin
        _, *seen = position.seen()
        with suppress(OSError):  # It has died, which reading finds out.
            self._process.stdin.write(pickle.dumps((is_new_deal, position.game.id, *seen)))
            self._process.stdin.flush()
        return self._answer(seconds)

    def stop(self) -> int | None:
        """Ends the process and any that it started, and returns its exit status."""
        process, self._process = self._process, None
        if process is None:
            return None
        with suppress(OSError):
            if sys.platform == "win32":
                process.kill()
            else:
                os.killpg(process.pid, signal.SIGKILL)
        assert process.stdin
        with suppress(OSError):
            process.stdin.close()
        return process.wait()

    def _answer(self, seconds: float) -> list[str]:
        try:
            line = self._answers.get(timeout=max(seconds, 0))
        except queue.Empty:
            self.stop()
            raise TimeoutError from None
        if not line:
            raise Crashed(Refusal.of("bad_bot.ended", status=self.stop()))
        with suppress(ValueError):
            match json.loads(line):
                case {"moves": list(moves)}:
                    return list(map(str, moves))
                case {"fault": fault}:
                    raise Crashed(fault)
        self.stop()
        raise Crashed(Refusal.of("bad_bot.garbled"))


def _read_lines(pipe: IO[bytes], lines: "queue.SimpleQueue[bytes]") -> None:
    with pipe:
        while line := pipe.readline(_LONGEST_ANSWER):
            lines.put(line)
    lines.put(b"")
