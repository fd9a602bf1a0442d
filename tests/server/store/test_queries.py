"""Queries name their columns, live in their feature's repo.py, and mean the same on both databases."""

import ast
import re
from pathlib import Path

import pytest

import kabal_server
from tests.support.tour import ask_every_query, look_after_an_account, play_every_kind_of_contest
from tests.support.tour_grades import ask_for_grades_and_statistics
from tests.support.tour_lobby import tour_lobby
from tests.support.tour_review import review_a_game

SERVER = Path(kabal_server.__file__).parent
SQL = re.compile(r"\b(SELECT\b.*\bFROM|INSERT INTO|UPDATE \w+ SET|DELETE FROM|WHERE \w)\b", re.DOTALL)


def sql_in(path):
    strings = [node.value for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Constant)]
    return [text for text in strings if isinstance(text, str) and SQL.search(text)]


def test_each_features_sql_is_in_its_repo_and_names_its_columns():
    found = {path.relative_to(SERVER): sql for path in SERVER.rglob("*.py") if (sql := sql_in(path))}
    assert Path("contests/repo.py") in found
    outside = [path for path in found if not path.name.endswith("repo.py") and path.parts[0] != "store"]
    assert outside == [Path("core/database.py")]
    assert [sql for texts in found.values() for sql in texts if re.search(r"(SELECT|RETURNING|\.)\s*\*", sql)] == []


async def table_names(world):
    if world.settings.get("database"):
        listed = "SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public'"
    else:
        listed = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    return [row["name"] for row in await world.query(listed)]


@pytest.mark.settings(no_rate_limits=True)
async def test_a_running_server_goes_on_when_a_later_release_adds_columns_and_tables(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    await world.duel(*(earlier := await world.players("di", "ed")))
    for player in earlier:
        await player.ask("leave")

    async def migrate(db):
        await db.run("CREATE TABLE mottos (player_id TEXT PRIMARY KEY, name TEXT)")
        for table in tables:
            await db.run(f"ALTER TABLE {table} ADD COLUMN added_later TEXT NOT NULL DEFAULT ''")

    tables = await table_names(world)
    await world.node.store.write(migrate)
    await play_every_kind_of_contest(world, ada, bob, cy)
    answers = await ask_every_query(world, ada)
    await ask_for_grades_and_statistics(world, ada)
    await review_a_game(world, ada)
    await tour_lobby(world)
    await look_after_an_account(ada)
    assert [it["code"] for it in answers if it["type"] == "error"] == ["unknown_player"]
    assert {it["code"] for player in (ada, bob, cy) for it in player.heard if it["type"] == "error"} == {
        "unknown_player"
    }


@pytest.mark.parametrize(
    ("condition", "names", "found"),
    [
        ("name IN :names", ["a", "c"], "ac"),
        ("name NOT IN :names", ["a", "c"], "b"),
        ("name not  in :names", ["b"], "ac"),
        ("NOT name IN :names", ["a"], "bc"),
        ("name IN :names", [], ""),
        ("name NOT IN :names", [], "abc"),
        ("name IN :names AND value <> 'NOT IN :quoted'", ["b"], "b"),
    ],
)
async def test_lists_as_parameters(world, condition, names, found):
    rows = [{"name": name} for name in "abc"]
    await world.node.store.write(lambda db: db.many("INSERT INTO secrets (name, value) VALUES (:name, 'x')", rows))
    listed = await world.query(f"SELECT name FROM secrets WHERE value = 'x' AND {condition} ORDER BY name", names=names)
    assert "".join(row["name"] for row in listed) == found
