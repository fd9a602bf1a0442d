"""Jobs sleep until their deadline. `World` turns the sweep off, so nothing here is saved by it."""

import pytest

from kabal_server.core.causes_repo import Change, Due
from kabal_server.core.database import StoreUnavailable
from kabal_server.core.events import Beat
from kabal_server.core.scheduler import SWEEP_MS
from kabal_server.ops.admin import Admin
from kabal_server.store.postgres import _Transaction
from kabal_server.store.sqlite_statements import SqliteDb
from tests.support.events import Event


@pytest.fixture
def statements(monkeypatch):
    seen = []

    def noting(real):
        return lambda db, sql, /, **values: seen.append(" ".join(sql.split())) or real(db, sql, **values)

    monkeypatch.setattr(SqliteDb, "tuples", noting(SqliteDb.tuples))
    monkeypatch.setattr(_Transaction, "all", noting(_Transaction.all))
    return seen


async def pass_seconds(world, seconds):
    for _ in range(seconds):
        await world.wait(1)


class Chores:
    """A feature with a table of its own, whose job does one due row a round."""

    def __init__(self, world):
        self.world, self.rounds, self.done, self.failing, self.stuck = world, 0, [], False, False

    async def start(self, column="due_at"):
        self.column = column
        await self.write(f"CREATE TABLE chores (name text, {column} bigint)")
        self.world.node.scheduler.when(250, self.work, Due(f"chores.{column}")).start()
        await pass_seconds(self.world, 2)
        self.rounds = 0
        return self

    def now(self):
        return self.world.node.play_clock.now() if self.column == "due_at" else self.world.node.clock.wall_ms()

    async def write(self, sql, store=None, **values):
        return await (store or self.world.node.store).write(lambda db: db.column(sql, **values))

    async def add(self, name, seconds, store=None):
        added = f"INSERT INTO chores (name, {self.column}) VALUES (:name, :due)"
        await self.write(added, store, name=name, due=self.now() + seconds * 1000)

    async def work(self):
        self.rounds += 1
        if self.failing:
            raise KeyError("unforeseen")
        if not self.stuck:
            first = f"SELECT min(name) FROM chores WHERE {self.column} <= :now"
            self.done += await self.write(f"DELETE FROM chores WHERE name = ({first}) RETURNING name", now=self.now())


async def test_every_table_that_a_job_waits_on_exists(world):
    tables = {*world.node.scheduler.readers, *world.node.scheduler.listeners}
    assert {"runs", "seats", "moderation_log"} <= tables
    for table in tables:
        await world.query(f"SELECT 1 FROM {table} LIMIT 1")


async def test_an_idle_minute_is_sixty_heartbeats(world, statements):
    """With a race played, a tournament to come, and a player waiting in a room."""
    ada, bob, cy = await world.players("ada", "bob", "cy")
    await world.duel(ada, bob)
    await ada.resign()
    await bob.resign()
    arena = await Event.create(world, ada, bob, format="arena", starts=world.clock.wall + 86_400_000)
    await world.room(cy)
    for player in (ada, bob, arena.organiser):
        await world.drop(player)
    for _ in range(8):
        await world.wait(30)
    await pass_seconds(world, 3)
    statements.clear()
    await pass_seconds(world, 60)
    beats = [sql for sql in statements if " nodes " in sql]
    assert len(beats) == (120 if world.node.hub.shared else 60)
    assert len(statements) - len(beats) == (60 if world.node.hub.shared else 0), set(statements)


async def test_an_arena_that_nobody_attends_goes_on_when_they_come_back_and_ends_on_time(world):
    players = await world.players("ada", "bob")
    arena = await Event.create(world, *players, format="arena", duration_ms=3_600_000)
    for player in players:
        await world.drop(player)
    await arena.direct("start_round")
    await world.drop(arena.organiser)
    await pass_seconds(world, 5)
    players = [await world.back(player) for player in players]
    await pass_seconds(world, 5)
    for player in players:
        await player.get("countdown")
        await world.drop(player)
    for _ in range(5):
        await world.wait(600)
    assert (await arena.state())["state"] == "running"
    await world.wait(600)
    assert (await arena.state())["state"] == "finished"


async def test_a_job_sleeps_until_the_earliest_deadline_and_many_commits_cost_one_read(world, statements):
    chores = await Chores(world).start()
    statements.clear()
    await chores.add("late", 60)
    await chores.add("early", 10)
    await pass_seconds(world, 9)
    await world.wait(0.999)
    assert len([sql for sql in statements if "FROM chores" in sql]) == 1
    await world.wait(0.001)
    assert chores.done == ["early"]
    await pass_seconds(world, 50)
    assert (chores.done, chores.rounds) == (["early", "late"], 2)


async def test_a_deadline_that_is_brought_forward_is_met(world):
    chores = await Chores(world).start()
    await chores.add("moved", 60)
    await world.wait(1)
    await chores.write("UPDATE chores SET due_at = due_at - 54000")
    await pass_seconds(world, 5)
    assert (chores.done, chores.rounds) == (["moved"], 1)


async def test_a_write_that_is_undone_wakes_nothing(world):
    chores = await Chores(world).start()

    async def refused(db):
        await db.insert("chores", name="never", due_at=0)
        raise KeyError

    with pytest.raises(KeyError):
        await world.node.store.write(refused)
    await pass_seconds(world, 2)
    assert chores.rounds == 0


@pytest.mark.logs_errors
@pytest.mark.parametrize("trouble", ["failing", "stuck"])
async def test_what_is_left_undone_is_tried_again_after_a_rest(world, trouble):
    chores = await Chores(world).start()
    setattr(chores, trouble, True)
    for name in "abc":
        await chores.add(name, 0)
    for _ in range(20):
        await world.wait(0.05)
    assert (chores.done, chores.rounds) == ([], 4)
    setattr(chores, trouble, False)
    await pass_seconds(world, 6)
    assert chores.done == ["a", "b", "c"]
    # A reading of the deadlines that overlaps the last round may still see its row, and cause one round more.
    assert (rounds := chores.rounds) in (7, 8)
    await pass_seconds(world, 5)
    assert chores.rounds == rounds


@pytest.mark.logs_errors
async def test_an_outage_puts_deadlines_off_and_its_end_finds_a_commit_that_seemed_to_fail(world):
    chores, health = await Chores(world).start(), world.node.health
    await chores.add("known", 3)
    await chores.add("doubtful", 1, world.node.store.unwatched)
    health.saving_moves = True
    health.failed(StoreUnavailable("the disk is full"))
    await pass_seconds(world, 10)
    assert chores.rounds == 0
    health.saving_moves = False
    await pass_seconds(world, 3)
    assert chores.done == ["doubtful"]
    await world.wait(1)
    assert chores.done == ["doubtful", "known"]


async def test_a_date_is_met_when_the_clock_jumps_to_it(world):
    chores = await Chores(world).start("due_wall")
    await chores.add("tomorrow", 86_400)
    world.clock.wall += 86_400_000
    await pass_seconds(world, 29)
    assert chores.done == []
    await pass_seconds(world, 3)
    assert chores.done == ["tomorrow"]


async def test_another_nodes_beat_tells_what_it_wrote_and_a_lost_one_is_noticed(world):
    chores, hub = await Chores(world).start(), world.node.hub
    await chores.add("told", 2, world.node.store.unwatched)
    hub.publish([Beat("other", 0, 1, ["chores"])])
    await pass_seconds(world, 4)
    await chores.add("untold", 2, world.node.store.unwatched)
    hub.publish([Beat("other", 0, 2, [])])
    await pass_seconds(world, 2)
    assert chores.done == ["told"]
    hub.publish([Beat("other", 0, 4, [])])
    await world.idle()
    assert chores.done == ["told", "untold"]


async def test_a_beat_names_what_this_node_wrote(world):
    chores, beats = await Chores(world).start(), []
    world.node.hub.subscribe(Beat, beats.append)
    await chores.add("news", 60)
    await pass_seconds(world, 2)
    assert ["chores" in beat.written for beat in beats] == [True, False]
    assert beats[1].number == beats[0].number + 1


async def test_the_deadlines_of_a_node_that_is_killed_are_met(world, monkeypatch):
    monkeypatch.setattr(world.node.hub, "shared", True)
    chores, elsewhere = await Chores(world).start(), world.node.store.unwatched
    await chores.write("INSERT INTO nodes (id, beat_at) VALUES ('killed', :now)", elsewhere, now=chores.now())
    await chores.add("orphan", 10, elsewhere)
    await pass_seconds(world, 10)
    assert chores.done == ["orphan"]


async def test_a_ban_from_another_process_takes_effect_in_a_second(world):
    ada = await world.player("ada")
    await pass_seconds(world, 3)
    await Admin(world.node.store.unwatched, clock=world.clock).ban("ada")
    await world.wait(1)
    assert (await ada.get("error"))["code"] == "banned"


async def test_the_sweep_finds_what_was_written_by_hand(world):
    chores, sweep = await Chores(world).start(), world.node.scheduler.sweep
    sweep.ms = SWEEP_MS
    sweep.start()
    await chores.add("by hand", 0, world.node.store.unwatched)
    await world.wait(SWEEP_MS / 1000)
    assert chores.done == ["by hand"]


@pytest.mark.parametrize(
    "sql",
    [
        "DELETE\nFROM chores",
        "UPDATE chores SET name = 'other'",
        "INSERT INTO chores (name) SELECT 'new' WHERE TRUE ON CONFLICT DO NOTHING",
        "WITH named AS (SELECT 'new' AS name) INSERT INTO chores (name) SELECT name FROM named",
    ],
)
async def test_a_change_wakes_the_job_that_waits_for_it_and_a_read_does_not(world, sql):
    chores = await Chores(world).start()
    chores.stuck = True
    world.node.scheduler.when(250, chores.work, Change("chores")).start()
    await world.wait(1)
    for statement, rounds in [("SELECT name FROM chores", 1), (sql, 2)]:
        await chores.write(statement)
        await pass_seconds(world, 2)
        assert chores.rounds == rounds
