import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from kabal_engine import Refusal
from kabal_server.core.database import StoreUnavailable
from kabal_server.deals.dealer import Secret
from kabal_server.deals.repo import add_deal
from kabal_server.deals.stock import Stock
from kabal_server.store import schema
from kabal_server.store.backup import back_up, restore
from tests.support.disk import fill_disk, free_disk
from tests.support.world import eventually, http_get


async def test_all_of_a_contests_timers_stand_still_while_the_server_is_down(world):
    ada, bob, cy, di = await world.players("ada", "bob", "cy", "di")
    code = await world.race(ada, bob, cy, di)
    line = world.winning_line(ada)
    await world.win(ada, after=100)
    await world.drop(di)
    await world.wait(20)
    await world.restart(down_for=3600)
    await world.wait(30)

    bob = await world.back(bob)
    state = await bob.get("run")
    assert (bob.welcome["room"], state["elapsed_ms"], state["limit_ms"]) == (code, 150_000, 160_000)
    assert [it["outcome"] for it in state["players"]].count(None) == 3
    await bob.play(line)
    await world.wait(10)
    standings = (await bob.get("result"))["standings"]
    assert [(it["name"], it["ms"]) for it in standings[:2]] == [("ada", 100_000), ("bob", 150_000)]
    assert await world.names_on("fastest") == ["ada"], "an interrupted run keeps its place but sets no record"


async def test_a_countdown_stands_still_too(world):
    ada, bob = await world.players("ada", "bob")
    await world.room(ada, bob)
    for player in (ada, bob):
        await player.ask("ready")
    await world.wait(1)
    await world.restart(down_for=60)
    assert (await (await world.back(ada)).get("countdown"))["starts_at"] == world.clock.wall + 2000


async def test_stopping_tells_the_clients(world):
    ada = await world.player("ada")
    await world.stop()
    assert (await ada.get("error"))["code"] == "shutting_down"


@pytest.mark.parametrize("jump_ms", [-86_400_000, 86_400_000])
async def test_a_jump_of_the_wall_clock_changes_no_time(world, jump_ms):
    ada, bob = await world.players("ada", "bob")
    await world.race(ada, bob)
    await world.wait(40)
    world.clock.wall += jump_ms
    assert (await world.win(ada, after=60))["ms"] == 100_000
    await bob.resign()
    await bob.get("result")


@pytest.mark.logs_errors
@pytest.mark.settings(no_rate_limits=True)
@pytest.mark.sqlite_only
async def test_on_a_full_disk_nothing_unsaved_is_answered_and_play_goes_on_once_it_is_mended(world):
    ada, bob = await world.client("ada"), await world.player("bob")
    await ada.queue("eight-off")
    await bob.ask("queue", game="eight-off")
    await world.deal(bob)
    run, line, heard = await ada.next_run(), world.winning_line(bob), []
    ada.listen(heard.append)
    await world.wait(100)
    await fill_disk(world)
    for move in [line[0], "undo"] * 100 + line:
        await ada.play(run, move)
    assert (await bob.get("paused"))["paused"] is True
    assert (await http_get(world.url, "/readyz"))[0] == 503
    assert (await http_get(world.url, "/healthz"))[0] == 200

    world.clock.advance(3_600_000)
    assert len(run.moves) <= len(await world.query("SELECT * FROM journal")) < run.seq
    assert (run.finish, await bob.all("finished")) == (None, [])

    await free_disk(world)
    await eventually(lambda: world.clock.advance(250) or world.node.health.ready)
    assert (await ada.finish(run)).outcome == "won"
    assert 100_000 <= run.finish.ms <= 101_000
    assert (await bob.get("paused"))["paused"] is False
    assert (await http_get(world.url, "/readyz"))[0] == 200
    assert (await bob.resign())["outcome"] == "resigned"


@pytest.mark.logs_errors
@pytest.mark.parametrize("sent", ["before the heartbeat", "during the heartbeat"])
async def test_the_clocks_do_not_start_again_while_a_move_is_being_saved(world, monkeypatch, sent):
    node, saving, may_save = world.node, asyncio.Event(), asyncio.Event()
    append, write = node.store.append, node.transactions.write

    async def append_slowly(rows):
        saving.set()
        await may_save.wait()
        return await append(rows)

    async def move():
        await ada.send("move", run=ada.run["run"], seq=1, move="deal")
        await saving.wait()

    async def write_as_a_move_arrives(*args, **kwargs):
        await write(*args, **kwargs)
        await move()

    ada = await world.player("ada")
    await ada.ask("practice", game="easthaven")
    await world.idle()
    node.health.failed(StoreUnavailable("the disk is full"))
    with monkeypatch.context() as patch:
        patch.setattr(node.store, "append", append_slowly)
        if sent == "before the heartbeat":
            await move()
        else:
            patch.setattr(node.transactions, "write", write_as_a_move_arrives)
        await node.heartbeat.pulse()
    paused = not node.health.ready
    may_save.set()
    assert paused
    await eventually(lambda: world.clock.advance(250) or node.health.ready)
    await ada.get("moved", seq=1)


async def test_metrics(world):
    ada = await world.player("ada")
    await ada.ask("practice", game="easthaven")
    await ada.play(["deal", "deal"])
    await world.wait(0.25)
    text = (await http_get(world.url, "/metrics"))[2].decode()
    values = dict(line.rsplit(" ", 1) for line in text.splitlines() if not line.startswith("#"))
    counts = [
        float(values[f"kabal_{name}"]) for name in ("sockets", "runs", "moves_total", 'deal_pool{game="easthaven"}')
    ]
    assert counts == [2, 1, 2, 0]
    assert all(float(values[f"kabal_{name}_seconds_count"]) for name in ("move_latency", "commit", "event_loop_lag"))


@pytest.mark.sqlite_only
async def test_a_backup_of_a_live_server_restores_its_runs_and_its_key(world, tmp_path):
    ada = await world.player("ada")
    await ada.ask("daily", game="easthaven")
    await ada.play(["deal"])
    await world.node.store.write(lambda db: add_deal(db, Stock("easthaven"), Secret("soon revealed", "")))
    key = await world.get("/api/key")
    back_up(world.settings["data"], tmp_path / "backup")
    await ada.play(["deal"])
    for bad in (
        lambda: back_up(world.settings["data"], tmp_path / "backup"),
        lambda: restore(tmp_path / "backup", world.settings["data"]),
    ):
        with pytest.raises(Refusal, match=r"exists already|Another kabal server"):
            bad()

    restore(tmp_path / "backup", tmp_path / "new")
    await world.restart(data=tmp_path / "new")
    assert (await (await world.back(ada)).get("run"))["seq"] == 1
    assert (await world.get("/api/key"), await world.query("SELECT * FROM pool")) == (key, [])


@pytest.mark.sqlite_only
async def test_a_newer_database_is_refused_untouched(world):
    await world.stop()
    path = world.settings["data"] / "kabal.sqlite3"
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE alembic_version SET version_num = 'v999'")
    before = path.read_bytes()
    with pytest.raises(Refusal, match="later release"):
        await world.start()
    assert path.read_bytes() == before


@pytest.mark.sqlite_only
async def test_a_later_migration_keeps_the_data_and_one_that_fails_changes_nothing(world, tmp_path, monkeypatch):
    ada = await world.player("ada")
    await world.stop()
    latest = schema.revisions()[-1]
    monkeypatch.setattr(schema, "MIGRATIONS", shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations"))
    script = f"""
from alembic import op
revision, down_revision = "v900", "{latest}"
def upgrade():
    op.execute("ALTER TABLE players ADD COLUMN motto TEXT")
"""
    (schema.MIGRATIONS / "versions/v900_next.py").write_text(f"{script}    raise RuntimeError('half done')")
    with pytest.raises(RuntimeError, match="half done"):
        await world.start()
    assert schema.check_sqlite(world.settings["data"] / "kabal.sqlite3") == latest
    (schema.MIGRATIONS / "versions/v900_next.py").write_text(script)
    await world.start()
    assert await world.query("SELECT id, motto FROM players") == [{"id": ada.id, "motto": None}]
