import random

import pytest

from kabal_client import Disconnected, connect, server_url
from kabal_engine import DEAL, IllegalMove, Position, Refusal, legal_moves, parse_move, play_back
from kabal_protocol import read_message
from tests.support import wins


async def test_moves_show_at_once_and_are_pipelined(world):
    ada, record = await world.client("ada"), wins.numbered("eight-off")
    run = await ada.practice("eight-off", record.deal)
    for move in record.moves:
        run.play(move)
    assert run.position.table.won
    assert len(run.pending) == len(record.moves)
    assert (await ada.result(run)).standings[0].outcome == "won"


async def test_an_illegal_move_is_refused_without_asking_the_server(world):
    ada = await world.client("ada")
    run = await ada.practice("eight-off", 1)
    with pytest.raises(IllegalMove, match="starts with AC"):
        run.play(parse_move("TC-f"))
    assert run.seq == 0


async def test_turned_cards_are_filled_in_behind_pipelined_moves(world):
    ada = await world.client("ada")
    run = await ada.practice("easthaven", 5)
    run.play(DEAL)
    run.play(DEAL)
    assert run.awaiting_cards
    await ada.answered(run)
    assert run.position.table == play_back(Position.start(run.game, 5), [DEAL, DEAL]).last.table.seen()


async def test_it_reconnects_and_resends_what_was_not_answered(world):
    heard = []
    ada, bob = await world.client("ada", listener=heard.append), await world.client("bob")
    for client in (ada, bob):
        await client.queue("easthaven")
    await ada.until(lambda: ada.countdown)
    await world.wait(3)
    run, line = await ada.next_run(), wins.secret("easthaven")[0].moves
    for move in line[:20]:
        await ada.play(run, move)
    await world.stop()
    await ada.until(lambda: not ada.connection.connected)
    await world.start()
    for move in line[20:]:
        await ada.play(run, move)
    assert (await ada.finish(run)).moves == len(line)
    assert Disconnected() in heard
    await bob.resign(await bob.next_run())
    assert [it.name for it in (await ada.result(run)).standings] == ["ada", "bob"]


async def test_it_rejoins_the_queue_after_a_dropped_connection(world):
    ada = await world.client("ada")
    await ada.queue("eight-off")
    await world.restart()
    await (await world.client("bob")).queue("eight-off")
    assert (await ada.until(lambda: ada.countdown)).game == "eight-off"


@pytest.mark.settings(max_moves=1)
async def test_a_refusal_puts_the_table_back(world):
    ada = await world.client("ada")
    run = await ada.practice("eight-off", 1)
    for move in ("TC-c", "7D-c", "7S-c"):
        await ada.play(run, move)
    await ada.answered(run)
    assert run.refusal.code == "too_many_moves"
    assert run.position.table == Position.start(run.game, 1).after(parse_move("TC-c")).table
    assert (await ada.resign(run)).moves == 1


async def test_a_replaced_client_stops_rather_than_fight_for_control(world):
    first = await world.client("ada")
    run = await first.practice("eight-off", 1)
    second = await world.client(token=first.token)
    with pytest.raises(Refusal, match="somewhere else"):
        await first.finish(run)
    assert (await second.resumed()).id == run.id


async def test_refusals_and_absent_servers_are_raised(world):
    ada = await world.client("ada")
    with pytest.raises(Refusal, match="No room has the code"):
        await ada.join_room("NOPE")
    with pytest.raises(Refusal, match="is taken"):
        await world.client("ada")
    await world.stop()
    with pytest.raises(Refusal, match="nothing is listening"):
        async with connect(world.url, name="bob"):
            pass
    with pytest.raises(Refusal, match="nothing is listening"):
        await ada.api.leaderboard("easthaven")


async def test_a_proxy_in_the_environment_is_not_used_for_loopback(world, monkeypatch):
    for name in ("http_proxy", "https_proxy", "ws_proxy"):
        monkeypatch.setenv(name, f"{world.url}/not-a-proxy")
    monkeypatch.setenv("no_proxy", "")
    assert (await (await world.client("ada")).api.leaderboard("easthaven")).entries == []


def test_unknown_messages_and_fields_are_ignored():
    assert read_message('{"type":"fireworks"}') is None
    assert read_message('{"type":"ok","confetti":1}').type == "ok"


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("localhost", "http://127.0.0.1:8765"),
        ("ws://localhost:9/ws", "http://127.0.0.1:9"),
        ("wss://Kabal.Example/ws", "https://kabal.example"),
        ("https://kabal.example:443/", "https://kabal.example"),
        ("[::1]:9", "http://[::1]:9"),
    ],
)
def test_addresses_have_one_form(typed, url):
    assert server_url(typed) == url


@pytest.mark.parametrize("typed", ["", "ftp://x", "x:port", "http://[", "a b"])
def test_bad_addresses_are_refused(typed):
    with pytest.raises(Refusal, match="not a server's address"):
        server_url(typed)


@pytest.mark.parametrize("seed", range(3))
async def test_the_predicted_table_is_the_servers_through_random_play(world, seed):
    ada, chance = await world.client("ada"), random.Random(seed)
    run = await ada.practice("easthaven", seed + 1)
    truth = Position.start(run.game, seed + 1)
    for _ in range(120):
        move = chance.choice(legal_moves(truth))
        truth = truth.after(move)
        await ada.play(run, move)
    await ada.answered(run)
    assert run.position.table.seen() == truth.table.seen()


async def test_resumed_waits_for_the_room_as_well(world):
    ada = await world.client("ada")
    room = await ada.create_room("easthaven")
    again = await world.client(token=ada.token)
    assert await again.resumed() is None
    assert again.room.code == room.code
