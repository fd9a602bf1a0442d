import json
import re
import sqlite3
from contextlib import closing

import pytest

from kabal_engine import Position
from kabal_engine.card import NAMES
from tests.support import wins


@pytest.fixture
async def ada(world):
    ada = await world.player("ada")
    await ada.ask("practice", game="eight-off", deal=1)
    return ada


def move(player, seq, text):
    return {"run": player.run["run"], "seq": seq, "move": text}


async def test_a_repeat_is_answered_again_and_changes_nothing(ada):
    first, _ = await ada.play(["TC-c", "7D-c"])
    await ada.send("move", **move(ada, 1, "TC-c"))
    assert await ada.get("moved") == first
    assert (await ada.ask("sync", run=ada.run["run"]))["seq"] == 2


async def test_a_refused_move_uses_no_number_and_changes_nothing(ada):
    await ada.play(["TC-c"])
    before = await ada.ask("sync", run=ada.run["run"], id="same")
    for seq, text, code in [
        (3, "7D-c", "out_of_order"),
        (1, "8C-c", "out_of_order"),
        (0, "TC-c", "out_of_order"),
        (2, "7D-f", "illegal_move"),
        (2, "7d c", "malformed_move"),
    ]:
        error = await ada.ask("move", **move(ada, seq, text))
        assert (error["code"], error["run"], error["seq"]) == (code, ada.run["run"], seq)
    assert await ada.ask("sync", run=ada.run["run"], id="same") == before
    await ada.play(["7D-c"])


async def test_answers_come_in_the_order_of_the_requests(ada):
    for seq, text in [(1, "TC-c"), (2, "KD-f"), (2, "7D-c")]:
        await ada.send("move", **move(ada, seq, text))
    assert (await ada.resign())["moves"] == 2
    assert [message["type"] for message in ada.heard[2:6]] == ["moved", "error", "moved", "finished"]


async def test_nobody_moves_in_another_players_run(world, ada):
    bob = await world.player("bob")
    assert await bob.refused("move", **move(ada, 1, "TC-c")) == "unknown_run"
    assert await bob.refused("sync", run=ada.run["run"]) == "unknown_run"
    assert await bob.refused("resign", run=ada.run["run"]) == "unknown_run"


@pytest.mark.sqlite_only
async def test_a_move_and_its_repeat_are_answered_only_after_the_commit(world, ada):
    database = world.settings["data"] / "kabal.sqlite3"
    with closing(sqlite3.connect(database)) as other_writer:
        other_writer.execute("BEGIN IMMEDIATE")
        for _ in range(2):
            await ada.send("move", **move(ada, 1, "TC-c"))
        # The pong shows that the server has read both, and that it sent nothing before it.
        await (await ada.socket.ping())
        await (await ada.socket.ping())
        assert len(ada.socket.recv_messages.frames) == 0
        other_writer.rollback()
        await ada.get("moved")
        assert other_writer.execute("SELECT seq, move FROM journal").fetchall() == [(1, "TC-c")]


async def test_the_server_times_moves_and_ends_the_run_on_a_win(world):
    ada, record = await world.player("ada"), wins.numbered("easthaven")
    await ada.ask("practice", game="easthaven", deal=record.deal)
    await world.wait(93.12)
    await ada.play(wins.line(record))
    finished = await ada.get("finished")
    assert [finished[it] for it in ("outcome", "ms", "moves", "foundation")] == ["won", 93120, len(record.moves), 52]
    assert await ada.refused("move", **move(ada, ada.seq + 1, "undo")) == "run_over"


async def test_the_winning_move_can_be_repeated_on_a_new_connection(world):
    ada = await world.player("ada")
    await ada.ask("practice", game="eight-off")
    await world.win(ada)
    again = await world.back(ada)
    assert (await again.ask("move", **move(ada, ada.seq, world.winning_line(ada)[-1])))["type"] == "moved"


async def test_cards_are_shown_each_time_they_turn_up_and_never_before(world):
    ada, record = await world.player("ada"), wins.secret("easthaven")[0]
    await ada.ask("practice", game="easthaven")
    table = Position.start(record.game, record.deal).table
    dealt, _, again = await ada.play(["deal", "undo", "deal"])
    await ada.ask("sync", run=ada.run["run"])

    assert dealt["shown"] == again["shown"] == [NAMES[card] for card in table.stock[:7]]
    heard = json.dumps(ada.heard)
    assert set(re.findall(r'"([A2-9TJQK][CDHS])"', heard)) == {
        *dealt["shown"],
        *(NAMES[it[-1]] for it in table.columns),
    }
    assert record.deal not in heard
    await ada.resign()
    assert (await ada.get("result"))["seed"] == record.deal


@pytest.mark.settings(max_moves=2)
async def test_a_run_has_a_limited_number_of_moves(ada):
    await ada.play(["TC-c", "undo"])
    assert await ada.refused("move", **move(ada, 3, "TC-c")) == "too_many_moves"


async def test_practice_gives_way_and_a_repeated_request_acts_once(world, ada):
    old = ada.run["run"]
    new = await ada.ask("practice", game="easthaven", id="once")
    assert (await ada.get("finished", run=old))["outcome"] == "abandoned"
    await ada.play(["deal"])
    again = await ada.ask("practice", game="easthaven", id="once")
    assert (again["run"], again["seq"]) == (new["run"], 1)


async def test_a_long_run_comes_back_whole(world, ada):
    await world.restart(no_rate_limits=True)
    ada = await world.back(ada)
    await ada.get("run")
    await ada.play(["TC-c", "undo"] * 300 + ["8C-c"])
    state = await (await world.back(ada)).get("run")
    assert (state["seq"], state["table"]["cells"][4]) == (601, "8C")
