"""A large tournament on a `World`, played in the store's own transactions, by entrants who have no sockets.

Their results are made up, so it has no replays that an audit would pass. It keeps a time of its own, in which none of
the server's jobs runs.
"""

import time
from typing import NamedTuple

from kabal_protocol.parts import Player
from kabal_protocol.tournaments.log import Entry
from kabal_protocol.tournaments.parts import TournamentSettings
from kabal_protocol.tournaments.requests import Direct
from kabal_protocol.tournaments.scoresheet import MOST_SCORES_SHOWN, Scoresheet
from kabal_server.accounts.names import name_keys
from kabal_server.accounts.repo import add_player
from kabal_server.core.database import Db
from kabal_server.core.transaction import Transaction
from kabal_server.tournaments import races_repo
from kabal_server.tournaments.listings import log_page
from kabal_server.tournaments.views import TournamentView


class Cost(NamedTuple):
    """Of one transaction."""

    statements: int
    characters: int
    """In the rows that it read, and the values that it wrote."""
    cpu_ms: float


class Meter(Db):
    def __init__(self, db):
        self.db, self.seen = db, []

    async def all(self, sql, /, **values):
        self.seen.append((values, rows := await self.db.all(sql, **values)))
        return rows

    async def tuples(self, sql, /, **values):
        self.seen.append((values, rows := await self.db.tuples(sql, **values)))
        return rows

    async def many(self, sql, rows):
        self.seen.append(({}, rows))
        await self.db.many(sql, rows)

    async def lock(self, *keys):
        await self.db.lock(*keys)

    @property
    def characters(self):
        rows = (row for values, rows in self.seen for row in (values, *rows))
        return sum(len(str(it)) for row in rows for it in (row.values() if isinstance(row, dict) else row))


class Field:
    def __init__(self, world):
        self.world, self.parts, self.costs = world, world.node.tournaments, []
        self.elapsed, self.held, self.signed = 0, set(), []
        world.node.judge.judge = self._judge

    @classmethod
    async def create(cls, world, size, **settings):
        field, settings = cls(world), TournamentSettings(games=["eight-off"], listed=True, **settings)
        (row,) = await world.query("SELECT count(*) AS known FROM players")
        field.organiser, *field.players = [f"p{row['known'] + it:017}" for it in range(size + 1)]

        async def enter(tx):
            for player in (field.organiser, *field.players):
                await add_player(tx.db, Player(id=player, name=player), name_keys(player), 0, 0, world.node.id)
            code = (await field.parts.tournaments.create(tx, "Large", settings, [field.organiser])).code
            for player in field.players:
                await field.parts.entries.join(tx, player, code)
            return code

        field.code = await field.write(enter)
        return field

    async def write(self, work, *arguments, **options):
        """A refusal has its cost too."""
        node, measured = self.world.node, []
        self.elapsed += 1

        async def metered(db):
            meter, began = Meter(db), time.thread_time()
            tx = Transaction(meter, node.play_clock.now() + self.elapsed, node.clock.wall_ms() + self.elapsed)
            try:
                return await work(tx, *arguments, **options)
            finally:
                measured[:] = meter, (time.thread_time() - began) * 1000

        try:
            return await node.store.write(metered)
        finally:
            self.costs.append(Cost(len(measured[0].seen), measured[0].characters, measured[1]))

    async def direct(self, action, **fields):
        request = Direct(code=self.code, action=action, reason="Why not.", confirm=True, **fields)
        await self.write(self.parts.rulings.direct, self.organiser, request)

    async def advance(self, seconds=6):
        self.elapsed += seconds * 1000
        while await self.write(self.parts.tournaments.advance, self.code):
            pass

    async def runs(self, condition="outcome IS NULL"):
        """Race by race."""
        rows = await self.world.query(
            f"""SELECT runs.id FROM tournament_log log JOIN runs ON runs.contest_id = log.contest
            WHERE log.tournament = :code AND {condition} ORDER BY log.number, runs.player_id""",
            code=self.code,
        )
        return [row["id"] for row in rows]

    async def end(self, run, home, *, held=False):
        """With so many cards home. With none, its player never came."""

        async def ending(tx):
            if home:
                await tx.db.insert("journal", run_id=run, seq=1, move="deal", ms=100 + self.elapsed % 7, home=home)
            await self.world.node.contests.end_run(tx, run, "resigned" if home else "abandoned")

        self.held |= {run} if held else set()
        await self.write(ending)

    async def play(self, chance, *, held=0):
        """Start all that can start, and end it. Returns the costs of the starts, and of the runs' ends."""
        first = len(self.costs)
        await self.advance()
        await self.advance(1)
        self.elapsed += 20_000
        middle = len(self.costs)
        for run in await self.runs():
            await self.end(run, chance.randrange(8, 53), held=chance.random() < held)
        return self.costs[first:middle], self.costs[middle:]

    async def view(self):
        return (await self.write(TournamentView.read, self.code, 60)).shown_to("", whole=True)

    async def tables(self):
        """What is shown, and what an audit works out from all of the signed log."""
        shown, signed = await self.view(), self.signed
        while len(signed) < shown.log_length:
            signed += (await self.world.node.transactions.read(log_page, self.code, len(signed), 500)).entries
        sheet = Scoresheet(map(Entry.model_validate, signed))
        results = await self.world.node.transactions.read(races_repo.results_in, sheet.contests)
        table = sheet.table([row.player for row in shown.standings], results)
        places = table.places(finished=shown.state == "finished")

        def figures(it):
            return (
                it.points,
                it.wins,
                it.win_ms,
                it.scores[-MOST_SCORES_SHOWN:],
                it.dropped,
                it.streak,
                it.cards,
                it.cut,
            )

        def match(it, players, held):
            return players, it.wins, it.winner, it.ties, it.by_seed, it.again, held

        return (
            [(row.rank, *figures(row)) for row in shown.standings],
            [match(it, [player and player.id for player in it.players], it.held) for it in shown.bracket],
        ), (
            [(places[line.player], *figures(line)) for line in table.lines],
            [match(it, list(it.players), it.held and it.held.held) for it in table.matches],
        )

    async def _judge(self, tx, contest, own, log):
        return "Too fast." if own.run.id in self.held else None
