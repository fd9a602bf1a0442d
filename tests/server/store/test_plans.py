"""A database keeps the plan that it made while its tables were empty, so that plan must do for a crowd too."""

import re
from contextlib import suppress

import pytest

from kabal_server.contests import repo as contests
from kabal_server.core.database import Db
from kabal_server.live import repo as live
from kabal_server.modes.rooms import repo as rooms


class Explained(Exception):
    pass


class Explainer(Db):
    """Keeps the plan of the first statement that it is given."""

    def __init__(self, db, command):
        self.db, self.command = db, command

    async def all(self, sql, /, **values):
        self.plan = "\n".join(row[-1] for row in await self.db.tuples(f"{self.command} {sql}", **values))
        raise Explained

    tuples = all
    many = lock = None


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
    return {*in_sqlite, *in_postgres}


@pytest.mark.parametrize("query", [contests.live_run_of, rooms.seated_in, contests.entrants_of])
async def test_what_every_race_asks_is_found_by_its_key(world, query):
    assert indexes_gone_through(await plan_of(world, query, "key")) == set()


@pytest.mark.sqlite_only
@pytest.mark.parametrize(
    ("query", "argument", "index"),
    [(live.banned_but_connected, 10, "banned_players"), (rooms.waiting_rooms, "node", "waiting_rooms")],
)
async def test_what_is_asked_every_second_goes_through_only_the_rows_that_it_wants(world, query, argument, index):
    assert indexes_gone_through(await plan_of(world, query, argument)) == {index}
