"""The command in a process of its own, on a terminal of 80 by 24 at which a test types."""

import asyncio
import os
import re
import subprocess
import termios
from contextlib import contextmanager, suppress

from .wire import PATIENCE

_STYLE = r"\x1b\[[0-9;]*m"


class Terminal:
    def __init__(self, process, keyboard):
        self.process, self._keyboard, self._unread = process, keyboard, ""
        os.set_blocking(keyboard, False)

    def type(self, text):
        os.write(self._keyboard, text.encode())

    async def see(self, pattern, then=None):
        """It reads on from the last match, and then types a line."""
        with suppress(TimeoutError):
            async with asyncio.timeout(3 * PATIENCE):
                while not re.search(pattern, self._unread):
                    await asyncio.sleep(0.005)
                    with suppress(OSError):
                        self._unread += os.read(self._keyboard, 65536).decode(errors="replace")
                    self._unread = re.sub(_STYLE, "", self._unread)
        match = re.search(pattern, self._unread)
        assert match, self._unread
        self._unread = self._unread[match.end() :]
        if then:
            self.type(f"{then}\n")
        return match


@contextmanager
def terminal(shell, url, *arguments, **variables):
    keyboard, screen = os.openpty()
    termios.tcsetwinsize(screen, (24, 80))
    command = [*shell.kabal, *arguments, "--server", url, "--name", "ada"]
    env = shell.env | {"TERM": "xterm"} | variables
    with subprocess.Popen(command, stdin=screen, stdout=screen, stderr=screen, env=env) as process:
        try:
            yield Terminal(process, keyboard)
        finally:
            process.kill()
            os.close(keyboard)
            os.close(screen)
