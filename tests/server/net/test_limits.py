import asyncio
import json
import logging
import socket

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from kabal_server.core.settings import ServerSettings
from kabal_server.net.proxies import client_address
from tests.support.world import eventually


async def closing_code(wire):
    with pytest.raises(ConnectionClosed) as closed:
        await wire.get("nothing")
    return closed.value.rcvd.code


async def test_a_message_may_be_4_kib_and_no_more(world):
    ada = await world.player("ada")
    await ada.socket.send('{"type":"ping"}'.ljust(4096))
    await ada.get("ok")
    await ada.socket.send('{"type":"ping"}'.ljust(4097))
    assert await closing_code(ada) == 1009


@pytest.mark.settings(hello_seconds=0.05)
async def test_those_who_never_say_hello_are_dropped(world):
    wire = await world.wire()
    reader, writer = await asyncio.open_connection("127.0.0.1", world.settings["port"])
    writer.write(b"GET /healthz HTTP/1.1\r\nHost: slow")
    assert (await wire.get("error"))["code"] == "hello_required"
    assert await reader.read() == b""
    writer.close()


@pytest.mark.settings(hello_seconds=1, ping_seconds=0.7)
async def test_a_link_that_has_died_silently_is_noticed(world):
    ada, bob = await world.players("ada", "bob")
    ada.socket.transport.pause_reading()
    await eventually(lambda: ada.id not in world.node.sessions)
    assert (await bob.ask("ping"))["type"] == "ok"


async def test_a_burst_passes_more_is_slowed_and_a_flood_is_closed(world):
    ada = await world.player("ada")
    await ada.ask("practice", game="eight-off", deal=1)
    await ada.play(["TC-c", "undo"] * 100)
    for number in range(200):
        await ada.send("ping", id=f"p{number}")
    await ada.get(id="p97")
    await world.wait(1)
    await ada.get(id="p147")
    assert len(ada.socket.recv_messages.frames) == 0
    await world.wait(2)
    await ada.get(id="p199")

    ada.socket.transport.write(b"\x81\x80\0\0\0\0" * 1200)
    assert (await ada.get("error", code="rate_limited"))["message"].startswith("You have sent far too many")
    assert (await (await world.back(ada)).get("run"))["seq"] == 200


async def test_a_flood_of_pings_is_a_flood(world):
    ada = await world.player("ada")
    ada.socket.transport.write(b"\x89\x80\0\0\0\0" * 1500)
    await ada.get("error", code="rate_limited")


@pytest.mark.settings(no_rate_limits=True, max_unsent_bytes=20_000)
@pytest.mark.sqlite_only
async def test_a_reader_that_stalls_is_dropped_with_little_held_for_it(world):
    ada = await world.player("ada")
    held = world.node.sessions[ada.id].socket.transport
    held.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    ada.socket.transport.pause_reading()
    most = 0
    for _ in range(5000):
        if held.is_closing():
            break
        await ada.send("games")
        await asyncio.sleep(0)
        await world.idle()
        most = max(most, held.get_write_buffer_size())
    assert held.is_closing()
    assert 0 < most < 60_000


@pytest.mark.sqlite_only
async def test_a_classroom_of_60_behind_one_address_joins_and_races(world):
    pupils = await world.players(*(f"pupil{number}" for number in range(60)))
    for pupil in pupils:
        assert await pupil.refused("join_room", code="TYPO") == "unknown_room"
        assert (await world.get("/api/games"))[0] == 200
    await world.race(*pupils)
    assert len(pupils[0].run["players"]) == 60


@pytest.mark.settings(account_burst=2, accounts_per_hour=1)
async def test_new_accounts_are_limited_and_old_ones_are_not(world):
    ada, _ = await world.players("ada", "bob")
    assert await (await world.wire()).refused("hello", protocol=1, name="cy") == "rate_limited"
    await world.back(ada)
    await world.wait(3600)
    await world.player("cy")


@pytest.mark.settings(guess_burst=4)
async def test_guesses_at_any_kind_of_code_run_out_together(world):
    ada, bob = await world.players("ada", "bob")
    code = await world.room(ada, seats=2)
    assert await bob.refused("join_room", code="A") == "unknown_room"
    assert await bob.refused("watch", code="B") == "unknown_contest"
    assert await (await world.wire()).refused("hello", protocol=1, code="C") == "bad_code"
    assert (await world.get("/api/contest?contest=D"))[0] == 404
    assert await bob.refused("join_room", code=code) == await bob.refused("join_challenge", code=code) == "rate_limited"
    await world.wait(10)
    assert (await bob.ask("join_room", code=code))["type"] == "room"


@pytest.mark.settings(connections_per_address=2, max_connections=4, proxies="127.0.0.1")
async def test_connections_are_counted_for_each_forwarded_address_and_in_all(world):
    def behind_proxy(address):
        return world.wire(additional_headers={"X-Forwarded-For": f"192.0.2.99, {address}"})

    first, _ = await behind_proxy("192.0.2.1"), await behind_proxy("192.0.2.1")
    with pytest.raises(InvalidStatus, match="429"):
        await behind_proxy("192.0.2.1")
    await first.socket.close()
    await eventually(lambda: world.node.metrics.sockets.collect()[0].samples[0].value == 1)
    for address in ("192.0.2.1", "192.0.2.2", "192.0.2.3"):
        await behind_proxy(address)
    with pytest.raises(Exception, match=r"reset|valid HTTP response"):
        await behind_proxy("192.0.2.4")


def test_a_forwarded_address_is_believed_only_from_a_configured_proxy():
    settings = ServerSettings(proxies="10.0.0.0/8, ::1")
    assert client_address(settings, "192.0.2.1", "198.51.100.1") == "192.0.2.1"
    assert client_address(settings, "::ffff:10.0.0.1", "203.0.113.5, 198.51.100.1, 10.0.0.2") == "198.51.100.1"
    assert (
        client_address(settings, "::1", "2001:db8::1") == client_address(settings, "2001:db8::ffff") == "2001:db8::/64"
    )
    assert client_address(settings, "10.0.0.1", "<script>") == "unknown"
    assert client_address(settings, "10.0.0.1", "198.51.100.1:4711, 10.0.0.2:80") == "198.51.100.1"
    for written in ("[2001:db8::1]:4711", "[2001:db8::1]", "2001:db8::1:4711"):
        assert client_address(settings, "10.0.0.1", written) == "2001:db8::/64"


@pytest.mark.settings(origins="https://club.example")
async def test_only_our_own_pages_and_named_ones_may_connect(world):
    for origin in (world.url, "https://club.example", None):
        await world.wire(origin=origin)
    for origin in ("https://elsewhere.example", "null", "http://127.0.0.1:1", "http://["):
        with pytest.raises(InvalidStatus, match="403"):
            await world.wire(origin=origin)


async def test_no_token_code_or_live_seed_reaches_a_log(world, caplog):
    caplog.set_level(logging.DEBUG, "kabal")
    ada = await world.player("ada")
    code = (await ada.ask("code", purpose="recovery"))["code"]
    await ada.ask("daily", game="easthaven")
    await (await world.wire()).socket.send(json.dumps({"type": "hello", "protocol": "x", "token": ada.token}))
    await world.back(ada)
    assert "New player 'ada'" in caplog.text
    assert [it for it in (ada.token, code, world.dealer.dealt["easthaven"][0].deal) if it in caplog.text] == []
