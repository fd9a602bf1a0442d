"""A real server in this process, on a real socket and a real database, with a clock that the test moves."""

import asyncio
import json
from contextlib import AsyncExitStack
from urllib.parse import urlencode

from kabal_client import connect
from kabal_server.app import serve
from kabal_server.core.settings import ServerSettings

from .clock import FakeClock, wall
from .lenient_detector import make_lenient
from .wins import KnownDealer, own_line
from .wire import PATIENCE, Wire


async def eventually(condition):
    """For what arrives by itself over a socket or from a thread."""
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110 - there is no event to wait on
            await asyncio.sleep(0.001)


async def http_get(url, path, method="GET", **headers):
    """Status, headers and body."""
    lines = [f"{method} {path} HTTP/1.1", f"Host: {url.removeprefix('http://')}"]
    lines += [f"{name.replace('_', '-')}: {value}" for name, value in headers.items()]
    return await http_send(url, "\r\n".join([*lines, "", ""]).encode())


async def http_send(url, request, then_eof=False):
    host, port = url.removeprefix("http://").split(":")
    reader, writer = await asyncio.open_connection(host, int(port))
    writer.write(request)
    if then_eof:
        writer.write_eof()
    status, *fields = (await reader.readuntil(b"\r\n\r\n")).decode().rstrip().split("\r\n")
    headers = {name.lower(): value for name, value in (it.split(": ", 1) for it in fields)}
    body = await reader.readexactly(0 if request.startswith(b"HEAD") else int(headers.get("content-length", 0)))
    writer.close()
    return int(status.split()[1]), headers, body


class World:
    def __init__(self, folder, **settings):
        self.settings = {"data": folder, "port": 0, **settings}
        self.clock, self.dealer = FakeClock(), KnownDealer()
        self._clients, self._serving = AsyncExitStack(), AsyncExitStack()
        self._wires = []
        self.bots = None

    @property
    def has_real_detector(self):
        """Only in a test that is about the detector, which it shows by naming the threshold."""
        return "hold_ms_per_decision" in self.settings

    async def start(self, **changes):
        self.settings |= changes
        server = serve(ServerSettings(**self.settings), clock=self.clock, dealer=self.dealer, bots=self.bots)
        self.server = await self._serving.enter_async_context(server)
        self.node, self.url = self.server.node, self.server.url
        self.node.scheduler.sweep.ms = 10**15  # So every test shows that its deadlines are met without it.
        self.node.scheduler.sweep.start()
        if not self.has_real_detector:
            make_lenient(self.node)
        self.settings["port"] = int(self.url.rpartition(":")[2])

    async def stop(self):
        await self._serving.aclose()

    async def restart(self, down_for=0, **changes):
        await self.stop()
        self.clock.advance(down_for * 1000)
        await self.start(**changes)

    async def close(self):
        await self._clients.aclose()
        for wire in self._wires:
            wire.socket.transport.abort()
        await self.stop()

    async def wire(self, **options):
        self._wires.append(await Wire.open(self.url, **options))
        return self._wires[-1]

    async def player(self, name, **fields):
        return await (await self.wire()).hello(name=name, **fields)

    async def players(self, *names):
        return [await self.player(name) for name in names]

    async def back(self, player):
        return await (await self.wire()).hello(token=player.token)

    async def client(self, name=None, **options):
        return await self._clients.enter_async_context(connect(self.url, name=name, **options))

    async def drop(self, player):
        player.socket.transport.abort()
        await eventually(lambda: player.id not in self.node.sessions)
        await self.idle()

    async def idle(self):
        async with asyncio.timeout(PATIENCE):
            while self.node.tasks.running:
                await asyncio.wait(self.node.tasks.running)

    async def wait(self, seconds):
        """Let time pass, and the server do all that falls due."""
        await self.idle()
        self.clock.advance(round(seconds * 1000))
        await self.idle()

    async def room(self, host, *guests, game="eight-off", **fields):
        code = (await host.ask("create_room", game=game, **{"seats": 1 + len(guests), **fields}))["code"]
        for guest in guests:
            await guest.ask("join_room", code=code)
        return code

    async def race(self, *players, **fields):
        """From nothing to the cards."""
        code = await self.room(*players, **fields)
        for player in players:
            await player.ask("ready")
        await self.deal(*players)
        return code

    async def duel(self, *players, game="eight-off"):
        for player in players:
            await player.ask("queue", game=game)
        await self.idle()
        if any(player.id in self.node.matchmaker.tickets for player in players):
            await self.wait(4)
        await self.deal(*players)

    async def deal(self, *players):
        contests = {(await player.get("countdown"))["contest"] for player in players}
        (contest,) = contests
        await self.wait(self.node.settings.countdown)
        for player in players:
            await player.get("run", contest=contest)

    def winning_line(self, player):
        game = player.run["game"]
        return [str(move) for move in self.dealer.dealt[game][-1].moves]

    async def win(self, player, after=100):
        """Win the latest secret deal, so many seconds from now."""
        await self.wait(after)
        await player.play(self.winning_line(player))
        return await player.get("finished", run=player.run["run"])

    async def win_honestly(self, player, pause=1):
        """Win the latest secret deal by a line that is not the solver's, with a pause before each decision."""
        await self.play_slowly(player, own_line(self.dealer.dealt[player.run["game"]][-1]), pause)
        return await player.get("finished", run=player.run["run"])

    async def play_slowly(self, player, moves, pause=1):
        for move in moves:
            if not move.endswith("-f"):
                await self.wait(pause)
            await player.play([move])

    async def board(self, board, game="eight-off", **query):
        status, page = await self.get(f"/api/leaderboard?{urlencode({'game': game, 'board': board, **query})}")
        assert status == 200, page
        return page

    async def names_on(self, board, **query):
        return [entry["name"] for entry in (await self.board(board, **query))["entries"]]

    async def wait_until(self, moment):
        await self.wait((wall(moment) - self.clock.wall) / 1000)

    async def get(self, path):
        status, _, body = await http_get(self.url, path)
        return status, json.loads(body)

    async def query(self, sql, **values):
        return [dict(row) for row in await self.node.store.read(lambda db: db.all(sql, **values))]
