"""A player for load tests: as little work a move as can be, so that two cores are enough for both ends."""

import asyncio
import json
import struct
import time
from functools import cache

from kabal_engine import GAMES, Table
from kabal_engine.solver import Budget, solve

DEALS = 40
HANDSHAKE = (
    b"GET /ws HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: a2FiYWwgbG9hZCB0ZXN0IQ==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


@cache
def winning_line(deal):
    game = GAMES["eight-off"]
    return [str(move) for move in solve(game, Table.dealt(game, deal), Budget()).moves]


@cache
def endless_line(deal):
    """All of a win but its last move, then a restart."""
    return [*winning_line(deal)[:-1], "restart"]


class Racer(asyncio.Protocol):
    def __init__(self, name):
        self.name, self.token, self.errors, self.latencies = name, None, [], []
        self.waiting, self.on_moved, self.received, self.over = {}, None, 0, set()

    async def open_socket(self, port, address=None):
        self.buffer, self.upgraded = b"", False
        await asyncio.get_running_loop().create_connection(
            lambda: self, "127.0.0.1", port, local_addr=address and (address, 0)
        )
        self.transport.write(HANDSHAKE)
        await self.expect("upgrade")

    async def connect(self, port):
        await self.open_socket(port)
        resumed = self.expect("run") if self.token else None
        proof = {"token": self.token} if self.token else {"name": self.name}
        self.token = (await self.ask("welcome", type="hello", protocol=1, **proof))["token"]
        if resumed:
            assert (await resumed)["seq"] == self.seq

    def connection_made(self, transport):
        self.transport = transport

    def expect(self, kind):
        self.waiting[kind] = asyncio.get_running_loop().create_future()
        return self.waiting[kind]

    def ask(self, answer, **request):
        self.send(json.dumps(request).encode())
        return self.expect(answer)

    def send(self, payload, opcode=0x81):
        # A mask of zeros leaves the payload as it is, and costs the server the same.
        size = bytes([0x80 | len(payload)]) if len(payload) < 126 else struct.pack("!BH", 0xFE, len(payload))
        self.transport.write(bytes([opcode]) + size + b"\0\0\0\0" + payload)

    def move(self):
        self.sent_at = time.perf_counter()
        self.send_move(self.seq + 1, self.line[self.seq % len(self.line)])

    def send_move(self, seq, move):
        self.send(f'{{"type":"move","run":"{self.run}","seq":{seq},"move":"{move}"}}'.encode())

    async def play(self, moves):
        """Each awaiting its answer."""
        done, goal = asyncio.get_running_loop().create_future(), self.seq + moves
        self.on_moved = lambda: self.move() if self.seq < goal else done.set_result(None)
        self.move()
        await done
        self.on_moved = None

    def data_received(self, data):
        self.received += len(data)
        data, start = self.buffer + data, 0
        if not self.upgraded:
            self.upgraded, start = True, data.index(b"\r\n\r\n") + 4
            self.waiting.pop("upgrade").set_result(None)
        while len(data) - start >= 2:
            header = {126: 4, 127: 10}.get(data[start + 1], 2)
            end = (
                start + header + (data[start + 1] if header == 2 else int.from_bytes(data[start + 2 : start + header]))
            )
            if len(data) < max(end, start + header):
                break
            self.on_frame(data[start], data[start + header : end])
            start = end
        self.buffer = data[start:]

    def on_frame(self, opcode, payload):
        if payload.startswith(b'{"type":"moved"'):
            self.seq += 1
            self.latencies.append(time.perf_counter() - self.sent_at)
            if self.on_moved:
                self.on_moved()
        elif opcode == 0x89:
            self.send(payload, 0x8A)
        elif opcode == 0x81 and not payload.startswith(b'{"type":"progress"'):
            message = json.loads(payload)
            if message.get("contest") in self.over:
                return  # A slow node's news of the last race comes after its result, and would pass for an answer.
            if message["type"] == "result":
                self.over.add(message["contest"])
            elif message["type"] == "error":
                self.errors.append(message)
            elif message["type"] == "run":
                self.run, self.seq = message["run"], message["seq"]
                self.line = (
                    endless_line(message["deal"]) if message["deal"] and message["game"] == "eight-off" else None
                )
            if waiter := self.waiting.pop(message["type"], None):
                waiter.set_result(message)


async def start_duel(one, other, deal):
    room = await one.ask("room", type="create_room", game="eight-off", deal=1 + deal % DEALS)
    await other.ask("room", type="join_room", code=room["code"])
    await asyncio.gather(one.ask("run", type="ready"), other.ask("run", type="ready"))


async def duellists(ports, players):
    """Rivals are on different nodes, if there are several."""
    racers = [Racer(f"r{number}x") for number in range(players)]

    async def pair_up(number):
        for seat in (number, number + 1):
            await racers[seat].connect(ports[seat % len(ports)])
        await start_duel(racers[number], racers[number + 1], number // 2)

    for deal in range(DEALS):
        endless_line(deal + 1)
    for first in range(0, players, 100):
        await asyncio.gather(*map(pair_up, range(first, min(first + 100, players), 2)))
    return racers
