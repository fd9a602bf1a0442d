"""A real PostgreSQL and a real Redis, on ports and in folders of their own."""

import asyncio
import glob
import itertools
import os
import signal
import socket
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

from kabal_server.store.postgres_schema import migrate_postgres

from .optional import program

PASSWORD = "not-a-secret"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def daemon_program(name):
    return program(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")


class Daemon:
    def __init__(self, command, log, ready, stop_signal, **options):
        self.command, self.log, self.ready, self.stop_signal, self.options = (
            list(map(str, command)),
            log,
            ready,
            stop_signal,
            options,
        )

    def start(self):
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                self.command, stdout=log, stderr=log, stdin=subprocess.DEVNULL, **self.options
            )
        for _ in range(3000):
            if self.ready in self.log.read_text():
                return self
            try:
                self.process.wait(0.01)
                break
            except subprocess.TimeoutExpired:
                continue
        raise AssertionError(self.log.read_text())

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()


class Services(ExitStack):
    def __init__(self, *postgres_flags):
        super().__init__()
        self._postgres_flags = postgres_flags

    def __enter__(self):
        path = os.pathsep.join([*sorted(glob.glob("/usr/lib/postgresql/*/bin"), reverse=True), os.environ["PATH"]])
        self.bin = Path(program("initdb", path=path)).resolve().parent
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.redis_port, self.postgres_port, self._names = free_port(), free_port(), itertools.count()
        self._redises = []
        self.redis = self.start_redis("--port", self.redis_port)

        # PostgreSQL and PgBouncer will not run as root.
        owner = self.owner = {"user": "nobody", "cwd": self.folder} if os.geteuid() == 0 else {}
        self.folder.chmod(0o777)
        data = self.folder / "postgres"
        initdb = [
            self.bin / "initdb",
            "-D",
            data,
            "-U",
            "kabal",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-locale",
            "--no-sync",
        ]
        subprocess.run(initdb, check=True, capture_output=True, **owner)
        command = [self.bin / "postgres", "-D", data, "-p", self.postgres_port, "-h", "127.0.0.1", "-k", ""]
        # SIGQUIT is PostgreSQL's crash: no checkpoint, and recovery on the next start.
        self.postgres = Daemon(
            [*command, *self._postgres_flags], self.folder / "postgres.log", "ready to accept", signal.SIGQUIT, **owner
        ).start()
        self.callback(self.postgres.stop)
        return self

    def start_redis(self, *flags):
        command = [
            program("redis-server"),
            "--bind",
            "127.0.0.1",
            "--save",
            "",
            "--requirepass",
            PASSWORD,
            "--dir",
            self.folder,
        ]
        redis = Daemon(
            [*command, *flags], self.folder / f"redis{next(self._names)}.log", "Ready to accept", signal.SIGKILL
        ).start()
        self.callback(redis.stop)
        self._redises.append(redis)
        return redis

    def stop_other_redises(self):
        """An idle Redis still takes CPU from every later test."""
        while len(self._redises) > 1:
            self._redises.pop().stop()

    def start_pgbouncer(self, pool_mode):
        """Returns its port."""
        port = free_port()
        (self.folder / "users").write_text('"kabal" ""\n')
        (config := self.folder / f"pgbouncer{port}.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.postgres_port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = trust\nauth_file = {self.folder / 'users'}\npool_mode = {pool_mode}\n"
        )
        command = [daemon_program("pgbouncer"), config]
        self.callback(
            Daemon(command, config.with_suffix(".log"), "process up", signal.SIGKILL, **self.owner).start().stop
        )
        return port

    def new_cluster(self, template="template1"):
        """The settings for nodes on a new database, which is empty unless it is copied from `migrated`."""
        name = f"kabal{next(self._names)}"
        address = ["-h", "127.0.0.1", "-p", str(self.postgres_port), "-U", "kabal"]
        subprocess.run([self.bin / "createdb", *address, "--template", template, name], check=True)
        return {
            "database": f"postgresql://kabal@127.0.0.1:{self.postgres_port}/{name}",
            "redis": f"redis://:{PASSWORD}@127.0.0.1:{self.redis_port}",
        }

    @cached_property
    def migrated(self):
        """The name of a database that has today's schema. Copying it is much quicker than migrating."""
        url = self.new_cluster()["database"]
        with ThreadPoolExecutor() as thread:  # This one may be running an event loop.
            thread.submit(asyncio.run, migrate_postgres(url)).result()
        return url.rpartition("/")[2]
