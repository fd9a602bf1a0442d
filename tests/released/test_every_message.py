"""A real server sends every kind of message, and each fits the schema of every release."""

import json
from typing import get_args
from urllib.parse import urlencode

import pytest

from kabal_protocol.messages import Message
from kabal_protocol.requests import Query
from tests.support.wire import check_against_schema
from tests.support.world import World


def types_in(union):
    return {model.model_fields["type"].default for model in get_args(union)}


async def play_every_kind_of_contest(world, ada, bob, cy):
    await world.duel(ada, bob)
    await cy.ask("watch", code=(await ada.get("room"))["code"])
    assert (await cy.ask("races"))["races"]
    await bob.play(world.winning_line(bob)[:1])
    await world.win(ada)
    await world.wait(60)
    await bob.get("result")

    await world.race(ada, bob, deal=7, undo="no-peek")
    for player in (ada, bob):
        await player.ask("leave")
    await ada.ask("practice", game="eight-off", deal=7, undo="off")
    await ada.ask("hint", run=ada.run["run"])
    await ada.ask("daily", game="eight-off")
    await world.win(ada)
    code = (await ada.ask("create_challenge", game="eight-off"))["code"]
    await ada.resign()
    assert (await bob.ask("join_challenge", code=code))["ghosts"]
    await bob.resign()


async def ask_every_query(world, ada):
    """Over the socket and over HTTP. Returns the answers that came over HTTP."""
    day = (await ada.ask("dailies"))["date"]
    await world.wait(2 * 86400)
    boards = ("fastest", "week", "daily", "rating", "streak")
    queries = [
        ("contest", {"contest": ada.run["contest"]}),
        ("daily_runs", {"game": "eight-off", "date": day}),
        ("versus", {"player": "ada", "rival": "bob"}),
        *((name, {}) for name in ("games", "races")),
        *((name, {"player": "ada"}) for name in ("dailies", "profile", "history")),
        *(("leaderboard", {"game": "eight-off", "board": board, "date": day}) for board in boards),
        ("profile", {"player": "nobody"}),
    ]
    answers = []
    for name, fields in queries:
        await ada.ask(name, **fields)
        answers.append((await world.get(f"/api/{name}?{urlencode(fields)}"))[1])
    return answers


async def look_after_an_account(ada):
    for purpose in ("link", "recovery"):
        await ada.ask("code", purpose=purpose)
    await ada.ask("devices")
    await ada.ask("rename", name="Ada L")
    await ada.ask("export")


async def fill_the_disk(world, player):
    async def limit_pages(pages):
        await world.node.store.write(lambda db: db.run(f"PRAGMA max_page_count = {pages}"))

    await player.ask("practice", game="easthaven", deal=1)
    await limit_pages(1)
    for seq, move in enumerate(["deal", "undo"] * 200, 1):
        await player.send("move", run=player.run["run"], seq=seq, move=move)
    await player.get("paused")
    await limit_pages(1_000_000)


async def wait_for_a_deal(folder):
    """From a real deal pool, the first request waits if the pool is empty, and the second waits in any case."""
    world = World(folder, pool_size=2, pool_reserve=1, deal_burst=1)
    world.dealer = None
    await world.start()
    try:
        player = await world.player("di")
        for _ in range(2):
            await player.send("practice", game="eight-off")
        return await player.get("waiting")
    finally:
        await world.close()


@pytest.mark.logs_errors
@pytest.mark.sqlite_only
@pytest.mark.settings(no_rate_limits=True)
async def test_every_kind_of_message_fits_the_released_schemas(world, tmp_path):
    ada, bob, cy = players = await world.players("ada", "bob", "cy")
    await play_every_kind_of_contest(world, ada, bob, cy)
    over_http = await ask_every_query(world, ada)
    await look_after_an_account(ada)
    await fill_the_disk(world, cy)
    over_sockets = [message for player in players for message in player.heard]
    over_sockets.append(await wait_for_a_deal(tmp_path / "other"))

    assert {message["type"] for message in over_sockets} == types_in(Message)
    assert {message["type"] for message in over_http} == types_in(Query) | {"error"}
    for message in over_sockets + over_http:
        check_against_schema(json.dumps(message))
