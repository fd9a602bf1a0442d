"""What the random tests of the terminal share: a rival, and the server's own account of the player's runs."""

import asyncio
import os
from contextlib import suppress
from typing import NamedTuple

from kabal_cli.play.intent import Daily, NewChallenge, NewRoom, Practice, QuickMatch
from kabal_cli.storage.accounts import Accounts
from kabal_client import connect
from kabal_engine import Position, Refusal, legal_moves, parse_move, play_back
from kabal_protocol.parts import Settings
from kabal_server.contests import repo

from .wire import PATIENCE

COMMANDS = [
    QuickMatch("easthaven"),
    Practice("eight-off"),
    Daily("easthaven"),
    NewRoom("eight-off", 2, 1, Settings()),
    NewChallenge("eight-off"),
]


def seeds(in_ci):
    """RANDOM_SEEDS=100-199 tries others."""
    first, _, last = os.environ.get("RANDOM_SEEDS", f"0-{in_ci - 1}").partition("-")
    return range(int(first), int(last or first) + 1)


class StoredRun(NamedTuple):
    contest: str
    kind: str
    outcome: str | None
    moves: list[str]
    position: Position


class Witness:
    def __init__(self, world, url, given_up):
        self.world, self.url = world, url
        self.given_up = given_up
        """The contests that the player has agreed to lose."""
        self.shown = {}
        """For each run, the moves that a client showed when it was closed."""

    async def meet(self):
        async with connect(self.url, name="ada") as ada:
            self.id, self.token = ada.player.id, ada.token
            with Accounts.edit() as accounts:
                accounts.remember(ada)
        self.rival = await self.world.client("bob")

    async def runs(self):
        async def read(db):
            found = {}
            for run_id in await db.column("SELECT id FROM runs WHERE player_id = :id", id=self.id):
                run = await repo.run_by_id(db, run_id)
                contest = await repo.contest_by_id(db, run.contest_id)
                moves = [it.move for it in await repo.log_of(db, run)]
                last = play_back(contest.opening(), map(parse_move, moves)).last
                found[run_id] = StoredRun(contest.id, contest.kind, run.outcome, moves, last.seen())
            return found

        return await self.world.node.store.read(read)

    async def live(self):
        return {run_id: run for run_id, run in (await self.runs()).items() if run.outcome is None}

    def remember(self, client):
        if client and (run := client.state.live_run) and client.state.in_control:
            self.shown[run.id] = [*(it.move for it in run.moves), *map(str, run.pending)]

    async def bring_a_race(self):
        """The rival goes where the player waits, and the countdown runs out."""
        rival = self.rival
        seats = await self.world.query("SELECT code FROM seats WHERE player_id = :id", id=self.id)
        with suppress(Refusal):
            if rival.racing:
                await rival.resign(rival.racing)
            elif seats:
                await rival.join_room(seats[0]["code"])
                await rival.ready()
            else:
                await rival.queue("easthaven")
                await self.world.wait(4)
        await self.world.wait(self.world.node.settings.countdown)

    async def play_elsewhere(self, chance):
        """A second device takes over, and makes a move."""
        with suppress(Refusal, TimeoutError):
            async with connect(self.url, token=self.token) as other, asyncio.timeout(1):
                if run := await other.resumed():
                    # Moves that the first device had yet to send now belong to another line of play.
                    self.shown.pop(run.id, None)
                    await other.play(run, chance.choice(legal_moves(run.position)))
                    await other.answered(run)

    async def check(self, screen_faults):
        """Wait for the link to go quiet, and then for nothing to be wrong."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + PATIENCE
        while faults := [*self._losses(runs := await self.runs()), *screen_faults(runs)]:
            assert loop.time() < deadline, "\n".join(faults)
            await asyncio.sleep(0.05)

    def _losses(self, runs):
        if [it.token for it in Accounts.load().servers[self.url]] != [self.token]:
            yield "The account has changed."
        for run_id, run in runs.items():
            untouched_practice = run.kind == "practice" and not run.moves
            if run.outcome not in (None, "won") and run.contest not in self.given_up and not untouched_practice:
                yield f"A {run.kind} ended as {run.outcome} without a confirmation."
            shown = self.shown.get(run_id, [])
            if run.moves[: len(shown)] != shown and run.contest not in self.given_up:
                yield f"The screen showed {shown}, but the server has {run.moves}."
