"""What release 1.1 kept in tables of its own is found in the columns that took their place, on either database."""

import gzip
import shutil
import sqlite3
from contextlib import closing

import asyncpg
import pytest

from kabal_protocol.moderation.parts import Ban
from kabal_server.accounts import restrictions_repo as restrictions
from kabal_server.contests.repo import contest_by_id
from kabal_server.deals import repo as deals
from kabal_server.deals.dealer import Secret
from kabal_server.deals.stock import Stock
from kabal_server.moderation.repo import moderators
from kabal_server.modes.rooms.repo import find_room
from kabal_server.modes.rooms.room import Controls
from kabal_server.store import schema, transfer
from kabal_server.store.backup import back_up
from kabal_server.store.postgres import PostgresStore
from kabal_server.store.postgres_schema import migrate_postgres
from kabal_server.store.sqlite import SqliteStore
from kabal_server.store.sqlite_file import DATABASE
from tests.support.wire import RELEASES

POOLED = {
    "eight-off": (Stock("eight-off"), "hard"),
    "eight-off-easy": (Stock("eight-off-easy"), None),
    "eight-off/easy": (Stock("eight-off", "easy"), "easy"),
    "eight-off/medium": (Stock("eight-off", "medium"), "medium"),
    "eight-off/tournaments": (Stock("eight-off", aside=True), "easy"),
    "eight-off/hard/tournaments": (Stock("eight-off", "hard", aside=True), "hard"),
}
SEEDS = {name: f"{number}abc" * 16 for number, name in enumerate(POOLED)}


@pytest.fixture
def old(tmp_path):
    """The released site, with a row or more in each side table that it left empty."""
    (tmp_path / DATABASE).write_bytes(gzip.decompress((RELEASES[1] / "site.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(tmp_path / DATABASE)) as db:
        db.executescript(
            """INSERT INTO rooms (code, kind, game, seats, undo, limit_ms, grace_ms, touched_at)
                SELECT column1, 'private', 'eight-off', 2, 'free', 1, 1, 0 FROM (VALUES ('PLAIN'), ('HOSTED'));
            INSERT INTO room_controls VALUES ('HOSTED', TRUE, 3, TRUE);
            INSERT INTO room_grades VALUES ('HOSTED', 'hard');
            UPDATE players SET banned = name IN ('bob', 'cy');
            INSERT INTO bans SELECT id, 99, 'Rude.' FROM players WHERE name IN ('bob', 'mia');
            INSERT INTO deal_grades SELECT substr(min(seed), 49), 'medium' FROM contests;
            INSERT INTO ghost_races SELECT contest_id, min(id) FROM runs;"""
        )
        for name, (_, grade) in POOLED.items():
            db.execute("INSERT INTO pool VALUES (?, ?, 'a line')", [name, SEEDS[name]])
            if grade:
                db.execute("INSERT INTO deal_grades VALUES (?, ?)", [SEEDS[name][48:], grade])
        db.commit()
        yield db


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.cluster)])
def url(request):
    return request.getfixturevalue("services").new_cluster()["database"] if request.param == "postgres" else None


async def migrated(old, url, folder, monkeypatch):
    if not url:
        return await SqliteStore.open(folder / DATABASE)
    later = shutil.ignore_patterns(*(f"{revision}_*" for revision in schema.revisions() if revision > "v012"))
    with monkeypatch.context() as patch:
        patch.setattr(schema, "MIGRATIONS", shutil.copytree(schema.MIGRATIONS, folder / "released", ignore=later))
        await migrate_postgres(url)
    connection = await asyncpg.connect(url)
    async with connection.transaction():
        await transfer._copy(old, connection, lambda *_: None)
    await connection.close()
    return await PostgresStore.open(url)


async def test_every_fact_is_carried_over(old, url, tmp_path, monkeypatch):
    ids = dict(old.execute("SELECT name, id FROM players"))
    [(moderator,)], [(locked,)] = (old.execute(f"SELECT player_id FROM {it}") for it in ("moderators", "locked_names"))
    grades = dict(old.execute("SELECT id, grade FROM contests LEFT JOIN deal_grades ON seed_end = substr(seed, 49)"))
    ghosts = old.execute("SELECT contest_id, run_id FROM ghost_races").fetchall()
    assert set(grades.values()) == {"medium", None}

    async def check(db):
        rooms = [await find_room(db, code) for code in ("PLAIN", "HOSTED")]
        assert [(it.grade, it.controls) for it in rooms] == [(None, Controls()), ("hard", Controls(True, 3, True))]
        bans = [await restrictions.ban_of(db, ids[name]) for name in ("bob", "cy", "mia")]
        assert bans == [Ban(until=99, reason="Rude."), Ban(until=None, reason=None), None]
        assert await restrictions.bans_ended(db, 99, 10) == [ids["bob"]]
        assert [it.id for it in await moderators(db)] == [moderator]
        assert [it for it in ids.values() if await restrictions.name_is_locked(db, it)] == [locked]
        assert {it: (await contest_by_id(db, it)).grade for it in grades} == grades
        against = await db.tuples("SELECT id, ghost_run_id FROM contests WHERE ghost_run_id IS NOT NULL")
        assert list(map(tuple, against)) == ghosts
        assert await deals.stock_sizes(db) == {stock: 1 for stock, _ in POOLED.values()}
        for name, (stock, grade) in POOLED.items():
            assert await deals.take_deal(db, stock, 0) == Secret(SEEDS[name], "a line", grade)

    store = await migrated(old, url, tmp_path, monkeypatch)
    try:
        await store.write(check)
    finally:
        await store.close()


@pytest.mark.parametrize("upgraded", [False, True])
def test_no_page_of_a_backup_holds_a_pooled_deal(old, tmp_path, upgraded):
    # Most builds of SQLite leave what is deleted, such as the table that a migration has replaced, in the file.
    old.executescript("PRAGMA secure_delete = OFF; CREATE TABLE gone AS SELECT * FROM pool, runs; DROP TABLE gone")
    if upgraded:
        schema.migrate_sqlite(tmp_path / DATABASE)
    back_up(tmp_path, tmp_path / "backup")
    saved = (tmp_path / "backup").read_bytes()
    assert [seed for seed in SEEDS.values() if seed[:32].encode() in saved] == []
    assert schema.check_sqlite(tmp_path / "backup") == schema.check_sqlite(tmp_path / DATABASE)
