import random

import pytest

from kabal_server.core.settings import ServerSettings
from kabal_server.moderation.actions import Order
from kabal_server.ops.admin import Admin
from kabal_server.store.opening import open_store

HOLDS = pytest.mark.settings(hold_ms_per_decision=300)


@pytest.fixture
async def admin(world):
    """With connections of its own, as `kabal admin` has."""
    async with open_store(ServerSettings(**world.settings), create=False) as store:
        yield Admin(store)


@HOLDS
async def test_an_inhuman_win_is_held_until_it_is_released(world, admin):
    ada, bob = await world.players("ada", "bob")
    await world.duel(ada, bob)
    finished = await world.win(ada, after=2)
    await bob.resign()
    assert (finished["status"], "a lot like a computer's" in finished["reason"]) == ("held", True)
    assert await world.names_on("fastest") == await world.names_on("rating") == []
    assert [run.run for run in await admin.held()] == [finished["run"]]

    await admin.do(Order("release", run=finished["run"]))
    assert (await world.names_on("fastest"), await world.names_on("rating")) == (["ada"], ["ada", "bob"])
    assert await admin.held() == []


@HOLDS
async def test_a_loser_cannot_void_a_duel_by_getting_held(world):
    ada, bob = await world.players("ada", "bob")
    await world.duel(ada, bob)
    await world.win_honestly(ada, pause=0.5)
    line = world.winning_line(bob)
    await bob.play([line[0], "undo"] * 50 + line)
    assert (await bob.get("finished", run=bob.run["run"]))["status"] == "held"
    await bob.get("result")
    assert await world.names_on("rating") == ["ada", "bob"]


async def test_striking_a_run_brings_back_the_players_next_best(world, admin):
    ada, bob = await world.players("ada", "bob")
    for seconds in (200, 100):
        await world.duel(ada, bob)
        best = await world.win(ada, after=seconds)
        await bob.resign()
    first_duel = (await ada.ask("history"))["runs"][1]
    await admin.do(Order("strike", "Used a solver.", run=best["run"]))
    assert [it["ms"] for it in (await world.board("fastest"))["entries"]] == [200_000]
    assert (await world.board("rating"))["entries"][0]["rating"] == first_duel["rating"]["after"]
    struck = (await ada.ask("history"))["runs"][0]
    assert (struck["status"], struck["reason"], struck["rating"]) == ("struck", "Used a solver.", None)
    standings = (await bob.ask("contest", contest=best["contest"]))["standings"]
    assert ([it["name"] for it in standings], struck["rank"]) == (["bob", "ada"], 2)


async def test_a_ban_ends_the_players_race_and_shuts_them_out(world, admin):
    ada, bob = await world.players("ada", "bob")
    await world.race(ada, bob)
    await world.win(ada)
    await bob.resign()
    await world.race(ada, bob)
    await admin.ban("ada")
    await world.wait(1)
    assert (await ada.get("error"))["code"] == "banned"
    assert (await bob.get("finished", run=ada.run["run"]))["outcome"] == "abandoned"
    assert await (await world.wire()).refused("hello", protocol=1, token=ada.token) == "banned"
    assert await world.names_on("fastest") == []

    await admin.rename("ada", "reformed")
    await admin.ban("reformed", banned=False)
    assert (await world.back(ada)).welcome["player"]["name"] == "reformed"
    assert await world.names_on("fastest") == ["reformed"]


@HOLDS
async def test_a_rebuild_gives_the_same_boards_and_ratings(world, admin):
    chance, players = random.Random(4), await world.players("ada", "bob", "cy", "di")
    for _ in range(4):
        for _ in range(3):
            one, other = chance.sample(players, 2)
            await world.duel(one, other)
            await (world.win_honestly(one, pause) if (pause := chance.choice([0, 1, 1, 2])) else world.win(one))
            await other.resign()
        for player in chance.sample(players, 3):
            await player.ask("daily", game="eight-off")
            await (world.win_honestly(player) if chance.random() < 0.7 else player.resign())
        await world.wait(86400)

    async def derived():
        tables = ("entries ORDER BY board, player_id", "ratings ORDER BY player_id", "runs ORDER BY id")
        return [await world.query(f"SELECT * FROM {table}") for table in tables]

    before = await derived()
    assert {entry["board"].split("/")[1] for entry in before[0]} == {"fastest", "week", "daily", "rating", "streak"}
    assert await admin.rebuild() == {"ratings": 0, "entries": 0}
    for damage in (
        "DELETE FROM entries",
        "UPDATE ratings SET mu = 0",
        "UPDATE runs SET rating_after = 7 WHERE rating_after > 0",
    ):
        await world.node.store.write(lambda db, damage=damage: db.run(damage))
    assert await admin.rebuild() == {"ratings": 4, "entries": len(before[0])}
    assert await derived() == before
