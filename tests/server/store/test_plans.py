"""A database keeps the plan that it made while its tables were empty, so that plan must do for a crowd too."""

import re
from contextlib import suppress
from functools import partial

import asyncpg
import pytest

from kabal_server.contests import repo as contests
from kabal_server.core.database import Db
from kabal_server.live import repo as live
from kabal_server.modes.rooms import repo as rooms
from kabal_server.store import postgres
from kabal_server.store.postgres_schema import migrate_postgres
from kabal_server.tournaments import repo as tournaments


class Explained(Exception):
    pass


class Explainer(Db):
    """Keeps the plan of the first statement that it is given."""

    def __init__(self, db, command):
        self.db, self.command = db, command

    async def all(self, sql, /, **values):
        self.plan = "\n".join(row[-1] for row in await self.db.tuples(f"{self.command} {sql}", **values))
        raise Explained

    async def lock(self, *keys):
        pass

    tuples = all
    many = None


async def plan_of(world, query, *arguments):
    async def explain(db):
        explainer = Explainer(db, "EXPLAIN" if world.settings.get("database") else "EXPLAIN QUERY PLAN")
        with suppress(Explained):
            await query(explainer, *arguments)
        return explainer.plan

    return await world.node.store.write(explain)


def indexes_gone_through(plan):
    """Those that it reads from end to end, and the tables that it reads so."""
    in_sqlite = re.findall(r"^SCAN (?:\w+ USING (?:COVERING )?INDEX )?(\w+)", plan, re.MULTILINE)
    in_postgres = re.findall(r"(?:Index (?:Only )?Scan (?:using|on)|Seq Scan on) (\w+) .*+(?!\n *Index Cond)", plan)
    return {*in_sqlite, *in_postgres} - {"json_each", "CONSTANT"}  # These are the statement's own values.


@pytest.mark.parametrize(
    ("query", "arguments"),
    [
        (rooms.find_room, ["room"]),
        (partial(rooms.set_ready, ready=True), ["player"]),
        (contests.occupations_of, [["player"]]),
        (contests.lineup_of, ["run", ["race"]]),
        (contests.live_run_of, ["player"]),
        (contests.entrants_of, ["contest"]),
        (contests.has_live_run, ["contest"]),
        (contests.cut_limits, ["contest", 1]),
        (contests.shut_journal, ["run", None]),
        (contests.shut_journal, ["run", None, "player"]),
        (live.arrive, ["player", "node"]),
        (live.depart, ["player", 1, 1, 1]),
        (live.claim_run, ["player", 1, 1]),
    ],
)
async def test_what_every_race_asks_is_found_by_its_key(world, query, arguments):
    assert indexes_gone_through(await plan_of(world, query, *arguments)) == set()


@pytest.mark.cluster
async def test_postgresql_finds_each_moves_run_by_its_key(services):
    database = services.new_cluster()["database"]
    await migrate_postgres(database)
    connection = await asyncpg.connect(database)
    try:
        batch = [["run"] * 100, [1] * 100, range(100), ["deal"] * 100, range(100), [0] * 100]
        await connection.execute("SET enable_seqscan = off")
        plan = "\n".join(line for (line,) in await connection.fetch(f"EXPLAIN {postgres._APPEND}", *batch))
    finally:
        await connection.close()
    assert ("Index Cond" in plan, indexes_gone_through(plan)) == (True, set())


@pytest.mark.sqlite_only
@pytest.mark.parametrize(
    ("query", "argument", "index"),
    [
        (live.banned_but_present, 10, "banned_players"),
        (tournaments.banned_but_involved, 10, "banned_players"),
        (rooms.waiting_rooms, "node", "waiting_rooms"),
    ],
)
async def test_what_is_asked_every_second_goes_through_only_the_rows_that_it_wants(world, query, argument, index):
    assert indexes_gone_through(await plan_of(world, query, argument)) == {index}
