"""Makes a server's data, in which everything is `scale` times as plentiful as on a small one.

Ada and Bob have long histories, Olga organises the large club and its tournaments, and Mia moderates.
"""

import json
import logging
import random
from collections import defaultdict
from contextlib import contextmanager
from functools import cache
from itertools import cycle
from types import SimpleNamespace
from unittest.mock import patch

import uvloop
from pydantic import TypeAdapter

from kabal_engine import Position, Score, play_back
from kabal_protocol.requests import Request
from kabal_protocol.scoring import RULES, free_cards
from kabal_protocol.tournaments.formats.knockout import rounds_for
from kabal_server.accounts.players import rename
from kabal_server.contests.contest import LoggedMove
from kabal_server.core.database import JournalRow
from kabal_server.core.days import DAY_MS, day_of, start_of
from kabal_server.core.ids import digest, first_id_at
from kabal_server.core.routing import Caller
from kabal_server.moderation.actions import Order
from tests.bench.history import COPY_CONTESTS, player_id, store_history
from tests.support import wins
from tests.support.clubs import SEASON, WEEKLY
from tests.support.moderation import operator
from tests.support.world import World

GAME = "eight-off"
CAST = {name: player_id(number) for number, name in enumerate(("ada", "bob", "olga", "mia", "cy", "dag"))}
ADA, BOB, OLGA, MIA, CY, DAG = CAST.values()
PATIENCE = 300
SETTINGS = {"no_rate_limits": True, "countdown": 0.1, "hello_seconds": PATIENCE}
AUDITED_DAY = "2030-03-01"
HISTORY_DAYS = 300
SMALL = {
    "players": 500,
    "duels": 1000,
    "adas_duels": 800,
    "adas_practice": 170,
    "dailies": 30,
    "in_todays_daily": 200,
    "in_audited_daily": 20,
    "in_challenge": 6,
    "clubs": 10,
    "members": 45,
    "in_season": 10,
    "coming": 10,
    "in_series": 40,
    "in_knockout": 16,
    "in_arena": 10,
    "cases": 40,
    "online": 20,
    "racing": 10,
}
"""Half of Ada's duels are against Bob. Each case brings a held run, a report, rulings, notices and a block."""
_REQUESTS = TypeAdapter(Request)


def token_of(player):
    return digest(player)


@contextmanager
def patiently():
    """Tests give up sooner, and hold each message against the schema, which takes longer than the server does."""
    with (
        patch.multiple("tests.support.wire", PATIENCE=PATIENCE, check_against_schema=len),
        patch("tests.support.world.PATIENCE", PATIENCE),
    ):
        yield


def make(folder, scale):
    """Returns the ids and codes that samples need."""
    logging.getLogger("kabal").setLevel(logging.ERROR)  # It would tell its host of each held run.
    with patiently():
        return uvloop.run(_make(folder, scale))


async def _make(folder, scale):
    size = SimpleNamespace(**{name: count * scale for name, count in SMALL.items()})
    site = SimpleNamespace(size=size, others=[player_id(number) for number in range(len(CAST), size.players)])
    store_history(folder, size.players, 0)
    world = World(folder, **SETTINGS)
    await world.start()
    try:
        await world.node.store.write(_Past(site, world.clock.wall).save)
        await operator(world).rebuild()
        present = _Present(world, site)
        await present.hold_tournaments()
        await present.moderate()
        # They would be examined while something else is being counted.
        await world.node.store.write(lambda db: db.run("DELETE FROM unexamined"))
        site.wall = world.clock.wall
    finally:
        await world.close()
    return site


@cache
def _played(record, moves, pace):
    """The log of so many moves of a known win, and the columns of a run that ends there."""
    positions = play_back(Position.start(record.game, record.deal), record.moves).positions
    line = zip(wins.line(record)[:moves], positions[1:], strict=False)
    log = [LoggedMove(move, pace * seq, after.table.home) for seq, (move, after) in enumerate(line, 1)]
    score = Score.of((it.ms, it.home) for it in log)
    ending = {
        "outcome": "won" if score.won else "resigned",
        "ms": log[-1].ms,
        "score": score.beyond(free_cards(positions[0])).order,
    }
    return log, json.dumps(log, separators=(",", ":")), ending | score._asdict()


class _Past:
    """Ended runs with real moves, written as rows because playing so many would take minutes."""

    def __init__(self, site, now):
        self.site, self.today = site, start_of(day_of(now))
        self.chance, self.rows, self.walls = random.Random(1), defaultdict(list), set()

    async def save(self, db):
        self._add_duels_and_practice()
        self._add_dailies_and_challenge()
        self.rows["tokens"] = [
            {"digest": digest(token_of(it)), "player_id": it, "created_wall": 0}
            for it in (*CAST.values(), *self.site.others)
        ]
        for table, rows in self.rows.items():
            await db.many(f"INSERT INTO {table} ({', '.join(rows[0])}) VALUES (:{', :'.join(rows[0])})", rows)
        await db.run(COPY_CONTESTS)
        for name, player in CAST.items():
            await rename(db, player, name)

    def _add_duels_and_practice(self):
        site, size, chance = self.site, self.site.size, self.chance
        fields = [chance.sample(site.others, 2) for _ in range(size.duels)]
        fields += [[ADA, chance.choice(site.others) if it % 2 else BOB] for it in range(size.adas_duels)]
        fields += [[ADA]] * size.adas_practice
        chance.shuffle(fields)
        site.wins = defaultdict(list)
        # The secret deals are also being played, so no run on one can be reviewed.
        _, (site.reviewed, _) = self._add("race", self.today - DAY_MS, [ADA], [BOB], record=wins.numbered(GAME))
        for turn, players in enumerate(fields, 1):
            wall = self.today - HISTORY_DAYS * DAY_MS * (len(fields) + 1 - turn) // len(fields)
            if len(players) == 1:
                self._add("practice", wall, [], players)
            else:
                winner, loser = chance.sample(players, 2)
                contest, runs = self._add("race", wall, [winner], [loser], rated=True, sets_records=True, turn=turn)
                site.wins[winner].append(SimpleNamespace(contest=contest, run=runs[0]))

    def _add_dailies_and_challenge(self):
        site, size = self.site, self.site.size
        crowds = {day_of(self.today): size.in_todays_daily, AUDITED_DAY: size.in_audited_daily}
        for wall in range(self.today, self.today - size.dailies * DAY_MS, -DAY_MS):
            day, is_open = day_of(wall), wall == self.today
            players = [ADA] * (not is_open) + self.chance.sample(site.others, crowds.get(day, 5))
            ends = {"entry_wall": wall + DAY_MS, "closes_wall": wall + DAY_MS, "is_open": is_open}
            if day not in crowds:  # Dailies are looked up by their seeds, and these are never replayed.
                ends["seed"] = digest(day)
            contest, _ = self._add("daily", wall, players[::4], sorted({*players} - {*players[::4]}), day=day, **ends)
            if is_open:
                site.daily, seed = contest, self.rows["contests"][-1]["seed"]
                site.daily_line = wins.line(next(it for it in wins.secret(GAME) if it.deal == seed))
        site.challenge, players = "CHAZZENG", site.others[: size.in_challenge]
        ends = {"entry_wall": self.today + DAY_MS, "closes_wall": self.today + DAY_MS, "is_open": True}
        self._add("challenge", self.today, players, [], code=site.challenge, **ends)

    def _id(self, wall):
        while wall in self.walls:
            wall += 1
        self.walls.add(wall)
        return first_id_at(wall)

    def _add(self, kind, wall, winners, losers, is_open=False, record=None, **terms):
        record, contest, runs = record or self.chance.choice(wins.secret(GAME)), self._id(wall), []
        self.rows["contests"].append(
            {"id": contest, "kind": kind, "game": GAME, "undo": "free", "rules": RULES}
            | {"limit_ms": 900_000, "grace_ms": 900_000, "created_wall": wall, "grade": "medium"}
            | {"closed_wall": None if is_open else terms.get("closes_wall", wall), "closed_at": None if is_open else -1}
            | dict.fromkeys(("deal", "seed", "turn", "day", "code", "entry_wall", "closes_wall"))
            | {"deal" if isinstance(record.deal, int) else "seed": record.deal}
            | {"rated": False, "sets_records": False, **terms}
        )
        for place, player in enumerate([*winners, *losers]):
            won = place < len(winners)
            log, packed, ending = _played(record, None if won else 12, self.chance.randrange(1000, 8000, 50))
            runs.append(run := self._id(wall + len(self.walls) % 1000 * 1000))
            self.rows["runs"].append(
                {"id": run, "contest_id": contest, "player_id": player, "created_wall": wall, "day": terms.get("day")}
                | {"epoch": 0, "starts_at": -900_000, "limit_at": 0, "due_at": 0, **ending}
                | {"rank": place + 1 if kind in ("race", "practice") else None}
            )
            track = json.dumps([(it.ms, it.home) for it in log]) if kind == "challenge" else None
            self.rows["logs"].append({"run_id": run, "moves": packed, "track": track})
            if won:
                self.rows["evidence"].append(
                    {"run_id": run, "player_id": player, "signs": "[]", "examined_wall": wall}
                    | {"suspicion": self.chance.randrange(42)}
                )
        return contest, runs


class _Present:
    """Clubs, tournaments and cases, made by the requests' own handlers."""

    def __init__(self, world, site):
        self.world, self.node, self.site, self.size = world, world.node, site, site.size

    async def do(self, type, *asked):
        """Each is a player and their request's fields. Returns the last answer."""

        async def work(tx):
            for player, fields in asked:
                request = _REQUESTS.validate_python({"type": type, **fields})
                answer = await self.node.router.requests[request.__class__].handle(tx, Caller(player), request)
            return answer

        return await self.node.transactions.write(work)

    async def set_online(self, node):
        online = "UPDATE players SET node = :node, away_at = NULL, heard_at = :now + 1"
        await self.node.store.write(lambda db: db.run(online, node=node, now=self.node.play_clock.now()))

    async def club(self, organiser, members):
        await self.do("create_club", (organiser, {"name": "Kabalen"}))
        (club,) = await self.world.query(
            "SELECT code, invitation FROM clubs JOIN club_members ON club = code WHERE player_id = :id", id=organiser
        )
        await self.do("join_club", *((it, {"code": club["invitation"]}) for it in members))
        await self.do("set_season", (organiser, {"club": club["code"], **SEASON}))
        await self.do("add_weekly", (organiser, {"club": club["code"], **WEEKLY}))
        return SimpleNamespace(**club)

    async def tournament(self, organiser, players, **choices):
        made = await self.do("create_tournament", (organiser, {"name": "Friday", "game": GAME, **choices}))
        (event,) = await self.world.query("SELECT code, join_code FROM tournaments WHERE code = :code", code=made.key)
        await self.do("join_tournament", *((it, {"code": event["join_code"]}) for it in players))
        return SimpleNamespace(**event)

    async def direct(self, event, action, **fields):
        await self.do("direct", (OLGA, {"code": event.code, "action": action, **fields}))

    async def play(self, players):
        """So many are dealt cards, a few at a time. They get some way, and resign. Returns their runs by player."""
        racing = """SELECT runs.id, player_id, epoch, seed FROM runs JOIN contests ON contests.id = contest_id
            WHERE outcome IS NULL ORDER BY player_id"""
        for _ in range(100):
            if len(live := await self.world.query(racing)) >= players:
                break
            await self.world.wait(2)
        assert len(live) >= players, f"Only {len(live)} of {players} are racing."
        await self.world.wait(8)
        live = await self.world.query(racing)
        records = {it.deal: it for it in wins.secret(GAME)}
        await self.node.store.append(
            [
                JournalRow(run["id"], run["epoch"], seq, *move)
                for place, run in enumerate(live)
                for seq, move in enumerate(_played(records[run["seed"]], 8 + place % 20, 100 + place % 97)[0], 1)
            ]
        )

        async def end(tx):
            for run in live:
                await self.node.contests.end_run(tx, run["id"], "resigned")

        await self.node.transactions.write(end)
        return {it["player_id"]: it["id"] for it in live}

    async def hold_tournaments(self):
        site, size = self.site, self.size
        members, outsiders = site.others[: size.members], iter(site.others[size.members :])
        await self.set_online(self.node.id)
        site.club = await self.club(OLGA, [ADA, BOB, *members])
        for _ in range(size.clubs):
            await self.club(next(outsiders), [next(outsiders) for _ in range(5)])
        for _ in range(size.coming):
            await self.tournament(
                next(outsiders), [next(outsiders)], listed=True, starts=self.world.clock.wall + DAY_MS
            )
        regulars = cycle(members)
        for _ in range(size.in_season):
            players = [ADA, *(next(regulars) for _ in range(9))]
            event = await self.tournament(OLGA, players, club=site.club.code, rounds=1, listed=True)
            await self.direct(event, "start_round")
            await self.play(len(players))
        site.arena = await self.tournament(OLGA, members[: size.in_arena], format="arena")
        await self.direct(site.arena, "start_round")
        for _ in range(3):
            await self.play(size.in_arena)
        await self.direct(site.arena, "finish")
        await self.world.wait(2)
        site.knockout = await self.tournament(OLGA, members[: size.in_knockout], format="knockout")
        await self.direct(site.knockout, "start_round")
        byes = 2 ** rounds_for(size.in_knockout) - size.in_knockout
        site.knockout.run = min((await self.play(size.in_knockout - byes)).values())
        await self.direct(site.knockout, "pause")
        site.event = await self.tournament(OLGA, [ADA, BOB, *members[: size.in_series]], rounds=9)
        for _ in range(2):
            await self.direct(site.event, "start_round")
            site.event.runs = await self.play(size.in_series + 2)
        await self.set_online(None)

    async def moderate(self):
        site = self.site
        accused = [it for it in reversed(site.others) if site.wins.get(it)][: self.size.cases]
        site.held = site.wins[BOB].pop().run
        held = [site.held, *(site.wins[it][-1].run for it in accused)]
        hold = "UPDATE runs SET status = 'held', reason = 'Too quick.' WHERE id IN :ids"
        await self.node.store.write(lambda db: db.run(hold, ids=held))
        await self.do("appeal", *((it, {"run": site.wins[it][-1].run}) for it in accused[::2]))
        for reporters, about in ((accused[::2], {"topic": "name"}), (accused[1::2], {"text": "Rude."})):
            await self.do("report", *((it, {"player": BOB, **about}) for it in reporters))
        await self.do("block", *((it, {"player": ADA}) for it in accused))
        orders = [Order("grant", player=MIA)]
        for number, player in enumerate(accused):
            orders += [Order("rename", "Rude.", player=player, name=f"renamed{number}"), Order("invite")]
            if number % 4 == 1:
                orders += [Order("ban", "Rude.", player=player), Order("bar", word=f"rude{number}")]
            if number % 8 == 3:
                orders.append(Order("strike", "Too quick.", run=site.wins[ADA].pop(0).run))
        done = await operator(self.world).do(*orders)
        site.strike = max(it.line.number for it in done if it.line.action == "strike")
        await self.world.wait(5)
        site.wins = {it: site.wins[it] for it in (ADA, BOB)}
