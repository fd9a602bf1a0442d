"""What a sample is given: a running server, and ways to time what users do on it. A refusal is a failure."""

import asyncio
import shlex
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from kabal_cli.storage.accounts import Account, Accounts
from tests.support.world import http_get

from . import terminal
from .catalogue import commands
from .community import CAST, GAME, token_of
from .meters import Counts


@dataclass
class Cost:
    seconds: float = 0
    """Until it is answered, and the server has done all that it set off."""
    cpu: float = 0
    """Of the server and the client, without PostgreSQL and the server's child processes."""
    counts: Counts = field(default_factory=Counts)


def command_in(line):
    return max((it for it in commands() if f"kabal {line} ".startswith(f"{it} ")), key=len)


def _with_note(name, note):
    return f"{name} ({note})" if note else name


class Visit:
    def __init__(self, world, site, home, sqlite_meter, postgres_meter, child, services):
        self.world, self.site, self.home, self.services = world, site, home, services
        self._sqlite, self._postgres, self._child = sqlite_meter, postgres_meter, child
        self.costs = {}
        accounts = [Account(name=name, token=token_of(it), player=it) for name, it in CAST.items()]
        home.mkdir()
        (home / Accounts.filename).write_text(Accounts(servers={world.url: accounts}).model_dump_json())

    async def gather_crowd(self):
        """Some of the large tournament's entrants are online, and other players race in public rooms."""
        size, others = self.site.size, self.site.others
        for wire in await self.players(*others[: size.online]):
            await self.must(wire, "be_listed")
        racers = await self.players(*others[size.members : size.members + size.racing])
        for pair in zip(racers[::2], racers[1::2], strict=True):
            self.room = await self.world.room(*pair, public=True, game=GAME)
            for wire in pair:
                await self.must(wire, "ready")
        await self.world.wait(3)

    async def players(self, *names):
        """A new connection for each, by name or id."""
        return [await (await self.world.wire(max_size=None)).hello(token=token_of(CAST.get(it, it))) for it in names]

    @asynccontextmanager
    async def timed(self, name):
        """A name that is timed again keeps its first counts and its least times."""
        await self.world.idle()
        self._sqlite.forget()
        if self._postgres:
            await self._postgres.forget()
        cost, started, cpu = Cost(), time.perf_counter(), time.process_time()
        yield cost
        await self.world.idle()
        cost.seconds += time.perf_counter() - started
        cost.cpu += time.process_time() - cpu
        cost.counts = await self._postgres.take() if self._postgres else cost.counts + self._sqlite.take()
        first = self.costs.setdefault(name, cost)
        first.seconds, first.cpu = min(first.seconds, cost.seconds), min(first.cpu, cost.cpu)

    async def races_end(self, event):
        """Those of a round that was stopped end a few at a time."""
        live = "SELECT 1 FROM contests WHERE code = :code AND closed_wall IS NULL"
        while await self.world.query(live, code=event.code):
            await self.world.wait(0.25)

    async def must(self, wire, type, /, **fields):
        """Not timed."""
        answer = await wire.ask(type, **fields)
        assert answer["type"] != "error", f"{type} {fields} was refused: {answer['message']}"
        return answer

    async def ask(self, wire, type, note="", /, **fields):
        async with self.timed(_with_note(f"{type} {fields.get('action', '')}".strip(), note)):
            return await self.must(wire, type, **fields)

    async def get(self, name, path, reader):
        async with self.timed(name):
            status, _, body = await http_get(self.world.url, path, Authorization=f"Bearer {reader.token}")
        assert status == 200, f"{path} was refused: {body[:300]}"
        return body

    async def kabal(self, who, line, note="", *, typed="", until=None, meanwhile=None):
        """`typed` is its input, it is interrupted when it prints `until`, and `meanwhile` is what others do."""
        settings = {it: str(self.world.settings.get(it, "")) for it in ("data", "database", "redis")}
        environment = {f"KABAL_{name.upper()}": value for name, value in settings.items()}
        environment |= {"KABAL_HOME": str(self.home), "KABAL_SERVER": self.world.url, "KABAL_NAME": who}

        async def run():
            job = self._child.submit(terminal.run, shlex.split(line), environment, typed, until)
            code, printed, *spent = await asyncio.wrap_future(job)
            assert not code, f"kabal {line} ended with {code}: {printed[-500:]}"
            return printed, *spent

        async with self.timed(_with_note(command_in(line), note)) as cost:
            (printed, cost.cpu, cost.counts), *_ = await asyncio.gather(run(), *[meanwhile] * bool(meanwhile))
            if line.startswith("tournament abort"):
                await self.races_end(self.site.event)
        return printed
