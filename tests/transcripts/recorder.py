"""A player at a real server, whose every step is written down, and whose link can be cut at a chosen frame."""

import asyncio
import itertools
import json
import os
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from unittest.mock import patch

from kabal_client.state import ends_connection
from kabal_server.deals.dealer import NoDeal, Shortage
from tests.support.wins import KnownDealer
from tests.support.wire import PATIENCE
from tests.support.world import World

from .machines import PythonMachine

_numbers = itertools.count(1)
MARK = "mark"


class DryableDealer(KnownDealer):
    dry = False

    async def deal(self, tx, game, purpose, players, grade=None):
        if self.dry:
            raise NoDeal(Shortage(game.id, purpose))
        return await super().deal(tx, game, purpose, players)


@asynccontextmanager
async def stage(folder):
    """A server on which any number of scenarios can be played, one after another."""
    world = World(folder, no_rate_limits=True)
    world.dealer, world.bots = DryableDealer(), "tests.transcripts.no_bots"
    with patch.dict(os.environ, PYTHONPATH=str(Path(__file__).parents[2])):
        await world.start()
        try:
            yield world
        finally:
            await world.close()


async def record(world, scenario, cut_at=None):
    """The frame numbered `cut_at`, whichever way it goes, is lost, and the link with it."""
    ada = Recorder(world, cut_at)
    await ada.connect()
    await scenario(ada)
    await ada.clear_up()
    return ada


def _in_brief(step):
    ((verb, what),) = step.items()
    return f"{verb} {what.get('type') or what['phase']}" if isinstance(what, dict) else f"{verb} {what}"


class Recorder:
    """Each step returns once the server has no more to say, having reconnected if the link was cut."""

    def __init__(self, world, cut_at):
        self.world, self.steps, self.frames = world, [], 0
        self.id = self.token = None
        self._machine, self._cut_at, self._ids = PythonMachine(), cut_at, itertools.count(1)
        self._wire, self._others, self._outbox = None, [], []
        self._welcomed = self._away = self._steady = False
        self._control = "take"

    @property
    def state(self):
        return self._machine.state

    async def other(self, **hello):
        """Someone else, whose side is not recorded."""
        wire = await self.world.wire()
        self._others.append(await wire.hello(**hello or {"name": f"rival {next(_numbers)}"}))
        return wire

    async def ask(self, type, **fields):
        await self._do({"ask": {"type": type, **fields, "id": f"ask-{next(self._ids)}"}})

    async def play(self, *moves):
        await self._do(*({"play": move} for move in moves))

    async def resign(self):
        await self.ask("resign", run=self.state.run.id)

    async def dismiss(self):
        await self._do({"dismiss": True})

    async def wait(self, seconds):
        await self._settle()
        await self.world.wait(seconds)
        await self._settle()

    async def expect(self, phase, actions, **more):
        await self._settle()
        self.note(phase, actions, **more)

    def note(self, phase, actions, *, connection="connected", **more):
        """Like `expect`, but without waiting for the server."""
        expected = {"phase": phase, "actions": sorted(actions.split()), "connection": connection, **more}
        self.steps.append({"expect": expected})
        report = self._machine.report()
        found = {name: report[name] for name in expected}
        assert found == expected, f"{found} after {', '.join(map(_in_brief, self.steps[-25:]))}"

    async def drop(self):
        """Stay away until `connect`."""
        await self._settle()
        self._away = True
        await self._cut()

    async def reload(self, control="take"):
        if not self._away:
            await self.drop()
        self._take({"reload": True})
        await self.connect(control)

    async def connect(self, control="take"):
        self._away, self._control = False, control
        await self._settle()

    async def hear_until(self, type):
        """For when the server will answer no request."""
        while (await self._receive())["type"] != type:
            pass

    @contextmanager
    def uncut(self):
        """For steps that would rightly end otherwise after a cut."""
        self._steady = True
        yield
        self._steady = False

    async def clear_up(self):
        for wire in [*self._others, self._wire]:
            if wire:
                wire.socket.transport.abort()
        await self.world.idle()

    async def _do(self, *steps):
        await self._settle()
        for step in steps:
            self._take(step)
        await self._settle()

    def _take(self, step):
        self.steps.append(step)
        sent = self._machine.take(step)
        self.steps += [{"sent": request} for request in sent]
        self._outbox += sent if self._welcomed else []

    async def _settle(self):
        while not self._away and not self.state.failure:
            before = len(self.steps)
            try:
                await self._exchange()
            except ConnectionAbortedError:
                await self._cut()
            if len(self.steps) == before:
                return

    async def _exchange(self):
        if not self._wire:
            self._wire = await self.world.wire()
            await self._wire.send(
                "hello",
                protocol=1,
                control=self._control,
                **{"token": self.token} if self.token else {"name": f"ada {next(_numbers)}"},
            )
            await self.hear_until("welcome")
        while self._outbox:
            self._count_frame()
            await self._wire.send(**self._outbox.pop(0))
        # The first mark follows our requests' answers, and the second whatever those set going in the server.
        for _ in range(2):
            await self._wire.send("ping", id=MARK)
            while (await self._receive()).get("id") != MARK:
                pass
            await self.world.idle()

    async def _receive(self):
        message = json.loads(await asyncio.wait_for(self._wire.socket.recv(), PATIENCE))
        if message.get("id") == MARK:
            return message
        if message["type"] == "welcome":
            self.id, self.token, message["token"] = message["player"]["id"], message["token"], "secret"
        self._count_frame()
        self._welcomed = True
        ended = message["type"] == "error" and ends_connection(message["code"], welcomed=True)
        self._take({"cut": message["code"]} if ended else {"hear": message})
        return message

    def _count_frame(self):
        if not self._steady:
            self.frames += 1
            if self.frames - 1 == self._cut_at:
                raise ConnectionAbortedError

    async def _cut(self):
        self._wire.id = self.id
        if self._control == "take":
            await self.world.drop(self._wire)
        else:
            await self._wire.socket.close()
        self._wire, self._welcomed, self._outbox = None, False, []
        self._take({"cut": None})
