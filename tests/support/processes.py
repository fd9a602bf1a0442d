"""The real command, in processes of its own."""

import json
import os
import re
import subprocess
import sys

KABAL = [sys.executable, "-m", "kabal_cli"]


class Shell:
    """Starts processes with a home folder of their own, and ends those that are left."""

    def __init__(self, folder):
        self.folder = folder
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("KABAL_")}
        self.env = {
            **inherited,
            "KABAL_HOME": str(folder / "home"),
            "PYTHONUTF8": "1",
            "KABAL_POOL_SIZE": "3",
            "KABAL_POOL_RESERVE": "1",
        }
        self.kabal = KABAL
        self.started = []

    def run(self, *arguments, input=b"", **env):
        done = subprocess.run(
            [*self.kabal, *map(str, arguments)],
            input=input if isinstance(input, bytes) else input.encode(),
            env=self.env | env,
            capture_output=True,
            cwd=self.folder,
            timeout=60,
            check=False,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def json(self, *arguments, **options):
        return [json.loads(line) for line in self.run(*arguments, "--json", **options).stdout.splitlines()]

    def start(self, *arguments, program=None, input=None, stderr=None, **env):
        process = subprocess.Popen(
            [*(program or self.kabal), *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            env=self.env | env,
            encoding="utf-8",
            cwd=self.folder,
        )
        self.started.append(process)
        if input is not None:
            process.stdin.write(input)
            process.stdin.close()
        return process

    def serve(self, *arguments, port=0, program=None, **env):
        """Start a server, and make it the one that later commands use."""
        flags = ["--port", port, "--data", self.folder / "data", "--countdown", 0.1]
        process = self.start("serve", *flags, *arguments, program=program, **env)
        process.url = self.env["KABAL_SERVER"] = read_until(process, r"http://\S+")[0]
        process.port = int(process.url.rpartition(":")[2])
        return process

    def close(self):
        for process in self.started:
            process.kill()
            process.wait()
            process.stdin.close()
            process.stdout.close()


def read_until(process, pattern):
    seen = []
    for line in process.stdout:
        if match := re.search(pattern, line):
            return match
        seen.append(line)
    raise AssertionError(f"No {pattern!r} in {seen}")


def messages(process):
    """All that a --json process has yet to print."""
    return [json.loads(line) for line in process.stdout]
