"""What one greedy client costs the rest, and whether a venue is refused: python -m tests.bench.bystanders [SCENARIO…]

The server has its default limits. The bystander has an address of their own, and the neighbour shares the greedy
client's. It runs on Linux, where all of 127/8 is loopback. Small: `greedy seconds=2 scale=5`, or `venue players=30`.
`case=3` runs only the third case, and `baseline=1` runs the baseline commit instead of today's source.
"""

import asyncio
import json
import os
import re
import subprocess
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager
from itertools import count
from multiprocessing import get_context
from pathlib import Path

import uvloop

from tests.bench.baseline import BASELINE, unpack
from tests.bench.figures import percentile, run_scenarios
from tests.bench.history import player_id, store_history
from tests.bench.load import cpu_seconds
from tests.bench.racer import Racer, endless_line, winning_line
from tests.support.processes import Shell

GREEDY, ELSEWHERE = "127.0.0.2", "127.0.0.3"
TARGET_MS = {"sign-in": 250, "start": 250, "result": 250, "leaderboard": 250, "move": 50}
_numbers = count(1)


class Client(Racer):
    """It takes a refusal as an answer."""

    async def open(self, port, address, **hello):
        await self.open_socket(port, address)
        welcome = await self.call("hello", protocol=1, **(hello or {"name": self.name}))
        self.token = welcome.get("token")
        return self

    async def call(self, type, **fields):
        number = next(_numbers)
        self.send(json.dumps({"type": type, "id": number, **fields}).encode())
        return await self.expect(number)

    def on_frame(self, opcode, payload):
        super().on_frame(opcode, payload)
        if (number := re.search(rb'"id":(\d+)', payload)) and (waiter := self.waiting.pop(int(number[1]), None)):
            waiter.done() or waiter.set_result(json.loads(payload))


async def get(port, address, path, token=None):
    reader, writer = await asyncio.open_connection("127.0.0.1", port, local_addr=(address, 0))
    with closing(writer):
        proof = f"Authorization: Bearer {token}\r\n" if token else ""
        writer.write(f"GET {path} HTTP/1.1\r\nHost: kabal\r\nConnection: close\r\n{proof}\r\n".encode())
        head, _, body = (await reader.read()).partition(b"\r\n\r\n")
        return int(head.split()[1]), body


async def clients(port, address, number, **hello):
    made = [Client(f"p{os.getpid()}n{next(_numbers)}x") for _ in range(number)]
    for first in range(0, number, 100):
        await asyncio.gather(*(it.open(port, address, **hello) for it in made[first : first + 100]))
    return made


@contextmanager
def servers(baseline=0, stored_runs=0):
    """Gives a function that starts a server on the same data, in place of the last."""
    with tempfile.TemporaryDirectory() as folder, closing(Shell(Path(folder))) as shell:
        if baseline:
            shell.env["PYTHONPATH"] = unpack(BASELINE, Path(folder, "source"))
        elif stored_runs:
            store_history(Path(folder, "data"), 2, stored_runs)

        def start(*flags):
            for running in shell.started:
                running.terminate()
                running.wait()
            return shell.serve("--countdown", 0, *flags, stderr=subprocess.DEVNULL)

        yield start


class Greedy:
    """Each case gives a request for each of its connections, which is made again as soon as it is answered."""

    def __init__(self, scale):
        self.sized = lambda full: max(2, full * scale // 100)

    async def prepare(self, port):
        (organiser,) = await clients(port, GREEDY, 1)
        series = await organiser.call("create_tournament", name="Long", game="eight-off", deals=[1, 2, 3])
        self.token, self.code, self.join_code = organiser.token, series["code"], series["join_code"]
        self.accounts = [it.token for it in await clients(port, GREEDY, self.sized(500))]
        entrants = await clients(port, GREEDY, 2)
        for entrant in entrants:
            await entrant.call("join_tournament", code=self.join_code)
        dealt = [entrant.expect("run") for entrant in entrants]
        await organiser.call("direct", code=self.code, action="start_round")
        await asyncio.gather(*dealt)
        for entrant in entrants:
            await entrant.call("resign", run=entrant.run)
        self.run, self.entrant = entrants[0].run, entrants[0].token
        for number in range(self.sized(4900)):
            await organiser.call("direct", code=self.code, action="notice", text=f"Notice {number}")

    async def sockets(self, tokens):
        made = [Client("") for _ in tokens]
        opening = (
            it.open(self.port, GREEDY, token=token, control="none") for it, token in zip(made, tokens, strict=True)
        )
        return await asyncio.gather(*opening)

    def readers(self, number, path):
        return [lambda: get(self.port, GREEDY, path())] * number

    async def nobody(self):
        return []

    async def refused_restores(self):
        restore = {"code": self.code, "action": "restore", "run": self.run, "reason": "No reason"}
        return [lambda it=it: it.call("direct", **restore) for it in await self.sockets([self.token] * self.sized(500))]

    async def leaving_and_joining(self, tokens=None):
        async def both(client):
            await client.call("leave_tournament", code=self.code)
            return await client.call("join_tournament", code=self.join_code)

        return [lambda it=it: both(it) for it in await self.sockets(tokens or [self.entrant])]

    async def many_accounts_leaving_and_joining(self):
        return await self.leaving_and_joining(self.accounts)

    async def statistics(self):
        return self.readers(40, lambda: f"/api/stats?player={player_id(0)}")

    async def profiles(self):
        return self.readers(40, lambda: f"/api/profile?player={player_id(0)}")

    async def making_tournaments(self):
        made = await self.sockets(self.accounts[:25])
        return [lambda it=it: it.call("create_tournament", name="Squat", game="eight-off") for it in made]

    async def spreadsheets_and_logs(self):
        return [
            *self.readers(20, lambda: f"/api/tournament.xlsx?code={self.code}"),
            *self.readers(20, lambda: f"/api/tournament_log?code={self.code}"),
        ]

    async def exports(self):
        return [lambda it=it: it.call("export") for it in await self.sockets([self.token] * 40)]

    async def an_audit(self):
        return self.readers(8, lambda: f"/api/replays/{self.run}")

    async def pages(self):
        return self.readers(self.sized(500), lambda: "/")

    async def reviews(self):
        return self.readers(40, lambda: f"/api/review?game=eight-off&deal={next(_numbers)}")

    async def guesses(self):
        return self.readers(40, lambda: f"/j/WRONG{next(_numbers)}")

    async def finishing(self):
        made = await self.sockets([self.token] * 40)
        return [lambda it=it: it.call("direct", code=self.code, action="finish") for it in made]


CASES = [
    Greedy.nobody,
    Greedy.refused_restores,
    Greedy.leaving_and_joining,
    Greedy.many_accounts_leaving_and_joining,
    Greedy.statistics,
    Greedy.profiles,
    Greedy.making_tournaments,
    Greedy.spreadsheets_and_logs,
    Greedy.exports,
    Greedy.an_audit,
    Greedy.pages,
    Greedy.reviews,
    Greedy.guesses,
    Greedy.finishing,
]


async def bystander(port, address, seconds):
    """Two players: one signs in, starts, resigns and reads a board, again and again, while the other moves."""
    visitor, mover = await clients(port, address, 2)
    await mover.call("practice", game="eight-off", deal=1)
    times, until = defaultdict(list), time.perf_counter() + seconds

    async def timed(name, step):
        began = time.perf_counter()
        answer = await step
        times[name].append((time.perf_counter() - began) * 1000)
        await asyncio.sleep(0.025)
        return answer

    async def visit(last):
        while time.perf_counter() < until:
            last.transport.close()
            last = await timed("sign-in", Client("").open(port, address, token=last.token))
            await timed("start", last.call("practice", game="eight-off", deal=2))
            await last.play(1)
            await timed("result", last.call("resign", run=last.run))
            status, _ = await timed("leaderboard", get(port, address, "/api/leaderboard?game=eight-off&board=rating"))
            assert (status, last.errors) == (200, [])
        last.transport.close()

    async def move():
        while time.perf_counter() < until:
            await timed("move", mover.play(1))

    await asyncio.gather(visit(visitor), move())
    mover.transport.close()
    return {name: percentile(times[name], 99) for name in TARGET_MS}


def watch(port, seconds):
    """In a process of its own, or the greedy client's work would be counted against the server."""

    async def both():
        return await asyncio.gather(*(bystander(port, address, seconds) for address in (ELSEWHERE, GREEDY)))

    return uvloop.run(both())


async def greedy(seconds=5, scale=100, case=0, baseline=0):
    """`scale` is a percentage of the full size."""

    async def again_and_again(request):
        while True:
            answer = await request()
            answered[answer.get("key", answer["type"]) if isinstance(answer, dict) else answer[0]] += 1

    client, missed = Greedy(scale), []
    with (
        servers(baseline, stored_runs=client.sized(40_000)) as start,
        ProcessPoolExecutor(1, get_context("spawn")) as apart,
    ):
        await asyncio.gather(*(asyncio.wrap_future(apart.submit(endless_line, deal)) for deal in (1, 2)))
        await client.prepare(start("--no-rate-limits").port)
        print(f"p99 in ms of {', '.join(TARGET_MS)}")
        for act in CASES[case - 1 : case] if case else CASES:
            server, answered = start(), Counter()
            client.port = server.port
            flood = [asyncio.create_task(again_and_again(request)) for request in await act(client)]
            cpu, began = cpu_seconds(server.pid), time.perf_counter()
            far, near = await asyncio.wrap_future(apart.submit(watch, server.port, seconds))
            load = (cpu_seconds(server.pid) - cpu) / (time.perf_counter() - began)
            for task in flood:
                assert task.cancel(), task.exception()
            missed += [f"{act.__name__}: {name}" for name, most in TARGET_MS.items() if far[name] > most]
            far, near = (" ".join(f"{ms:4.0f}" for ms in it.values()) for it in (far, near))
            print(
                f"{act.__name__:34} bystander {far}   neighbour {near}",
                f"  {load:.0%} of a core, answers {dict(answered)}",
                flush=True,
            )
    print(f"The bystander missed {', '.join(missed) or 'no target'}.")


async def venue(players=500, baseline=0):
    """All at once and from one address, they open an old link and the page, join, race a round, and review it."""
    refused, line = Counter(), winning_line(1)

    async def fetch(path, token=None, expected=200):
        status, body = await get(port, GREEDY, path, token)
        if status != expected:
            refused[f"{status} for {path.partition('?')[0]}"] += 1
        return body

    async def join(player):
        await fetch("/j/REPLACED", expected=404)
        await asyncio.gather(*map(fetch, (f"/j/{series['join_code']}", "/", "/version.json", "/api/games")))
        await player.open(port, GREEDY)
        await player.call("join_tournament", code=series["join_code"])

    async def race(number, player):
        """No two games are alike, so each needs a review of its own."""
        player.line = line[: 1 + number % 25] + [line[1 + number % 25], "undo"] * (number // 25)
        await player.play(len(player.line))
        await player.call("resign", run=player.run)

    async def review(player):
        return json.loads(await fetch(f"/api/review?run={player.run}", player.token)).get("status")

    async def stage(name, steps):
        began = time.perf_counter()
        answers = await asyncio.gather(*steps)
        print(f"venue of {players}, {name}: {time.perf_counter() - began:.1f} s", flush=True)
        return answers

    with servers(baseline) as start:
        port = start().port
        (organiser,), crowd = await clients(port, GREEDY, 1), [Client(f"guest{number}x") for number in range(players)]
        series = await organiser.call("create_tournament", name="Venue", game="eight-off", deals=[1])
        await stage("joining", map(join, crowd))
        if not (refused or any(it.errors for it in crowd)):
            dealt, ranked = ([it.expect(kind) for it in crowd] for kind in ("run", "result"))
            await stage("starting", [organiser.call("direct", code=series["code"], action="start_round"), *dealt])
            await stage("racing", [*(race(*it) for it in enumerate(crowd)), *ranked])
            await stage("asking for reviews", map(review, crowd))
            await asyncio.sleep(3)
            print(f"venue of {players}, reviews after 3 s: {dict(Counter(await asyncio.gather(*map(review, crowd))))}")
        refused.update(error["key"] for it in (organiser, *crowd) for error in it.errors)
        print(f"venue of {players}, refused: {dict(refused) or 'nobody'}")


if __name__ == "__main__":
    run_scenarios(greedy, venue)
