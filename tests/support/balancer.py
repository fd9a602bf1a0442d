"""A plain TCP load balancer on loopback, which can also be a slow and dropping link."""

import asyncio
import itertools
import random
from contextlib import suppress


class Balancer:
    def __init__(self, ports, delay=0.0, drop_chance=0.0, seed=0):
        self.ports, self.delay, self.drop_chance = ports, delay, drop_chance
        self._turns, self._chance, self._relays = itertools.count(), random.Random(seed), set()
        self.flowing = asyncio.Event()
        """Clear it, and the link goes silent without closing."""
        self.flowing.set()
        self.losing_answers = False
        """Whether what the server sends is lost, while what it is sent still arrives."""

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()

    def cut(self):
        """Drops every connection that is open now."""
        for relay in self._relays:
            relay.cancel()

    def go_down(self):
        self.drop_chance = 1
        self.cut()

    def come_back(self):
        """What was held up or lost meanwhile stays lost."""
        self.cut()
        self.drop_chance, self.losing_answers = 0, False
        self.flowing.set()

    async def _relay(self, reader, writer):
        self._relays.add(asyncio.current_task())
        ends, pumps = [writer], []
        with suppress(OSError, asyncio.CancelledError):
            their_reader, their_writer = await asyncio.open_connection(
                "127.0.0.1", self.ports[next(self._turns) % len(self.ports)]
            )
            ends.append(their_writer)
            pumps.append(asyncio.create_task(self._pump(reader, their_writer)))
            pumps.append(asyncio.create_task(self._pump(their_reader, writer, answers=True)))
            await asyncio.wait(pumps, return_when=asyncio.FIRST_COMPLETED)
        for pump in pumps:
            pump.cancel()
        for end in ends:
            end.close()

    async def _pump(self, reader, writer, answers=False):
        with suppress(OSError):
            while (data := await reader.read(65536)) and self._chance.random() >= self.drop_chance:
                await asyncio.sleep(self.delay * self._chance.uniform(0.5, 1.5))
                await self.flowing.wait()
                if not (answers and self.losing_answers):
                    writer.write(data)
