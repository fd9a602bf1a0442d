"""The real client and the real server, joined in memory by a link that cuts, repeats and delays."""

import asyncio
import itertools
import random

import pytest

from kabal_client import connect, connection
from kabal_engine import Position, legal_moves
from tests.support import wins


class Pipe:
    """Both ends of one connection. `fate` is asked what becomes of each message."""

    def __init__(self, server, fate):
        self.fate, self.open = fate, True
        self.inbox = asyncio.Queue()
        self.delayed = {"up": [], "down": []}
        self.session = server.services.new_session(ServerEnd(self), "memory")

    def carry(self, way, frame):
        fate = self.fate() if self.open else "lost"
        held = self.delayed[way]
        if fate != "lost":
            held.extend([frame] * (2 if fate == "repeated" else 1))
        if fate in ("lost", "last"):
            self.flush(way)
            self.cut()
        elif fate == "delayed":
            asyncio.get_running_loop().call_later(0.002, self.flush, way)
        else:
            self.flush(way)

    def flush(self, way):
        while self.delayed[way] and self.open:
            (self.session.receive if way == "up" else self.inbox.put_nowait)(self.delayed[way].pop(0))

    def cut(self):
        if self.open:
            self.open = False
            self.inbox.put_nowait(None)
            asyncio.get_running_loop().call_soon(self.session.lost, 1)

    def send(self, frame):
        self.carry("up", frame)

    async def receive(self):
        return await self.inbox.get()

    async def close(self):
        self.cut()


class ServerEnd:
    def __init__(self, pipe):
        self.send = lambda frame: pipe.carry("down", frame)
        self.close = lambda reason: pipe.cut()


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(connection, "FIRST_PAUSE", 0)


async def play_through(world, name, fate, moves, deal):
    async def dial(url):
        return Pipe(world.server, fate)

    async with asyncio.timeout(20), connect(name=name, dial=dial) as client:
        run = await client.practice("easthaven", deal)
        truth = Position.start(run.game, deal)
        for move in moves(truth):
            await client.play(run, move)
            truth = truth.after(move)
        if not truth.table.won:
            await client.resign(run)
        (standing,) = (await client.result(run)).standings
        assert run.pending == []
        assert run.position.table.seen() == truth.table.seen()
        assert standing.moves == run.seq
        stored = await world.query(
            "SELECT runs.moves FROM runs JOIN players ON players.id = player_id WHERE name = :name", name=name
        )
        assert stored == [{"moves": run.seq}]


@pytest.mark.settings(no_rate_limits=True)
@pytest.mark.parametrize("how", ["lost", "last"])
async def test_a_cut_at_any_message_ends_on_the_same_table(world, how):
    record = wins.numbered("easthaven")
    for cut_at in itertools.count():
        messages = itertools.count()

        def fate(cut_at=cut_at, messages=messages):
            return how if next(messages) == cut_at else "fine"

        await play_through(world, f"p{cut_at}x", fate, lambda start: record.moves[:8], record.deal)
        if next(messages) <= cut_at:
            break
    assert cut_at > 20


@pytest.mark.settings(no_rate_limits=True)
@pytest.mark.parametrize("seed", range(12))
async def test_so_do_cuts_repeats_and_delays_at_random(world, seed):
    chance, record = random.Random(seed), wins.numbered("easthaven")

    def fate():
        return chance.choices(["fine", "delayed", "repeated", "lost", "last"], [70, 12, 12, 3, 3])[0]

    def wander(position):
        for _ in range(60):
            yield (move := chance.choice(legal_moves(position)))
            position = position.after(move)

    await play_through(world, "ada", fate, wander if seed % 2 else lambda start: record.moves, record.deal)
