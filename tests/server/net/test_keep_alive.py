import asyncio
import logging
import socket
import time

import httpx
import pytest

from tests.support.world import eventually, http_get

pytestmark = pytest.mark.sqlite_only
ASK = b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n"


def open_connections(world):
    return world.node.metrics.sockets.collect()[0].samples[0].value


@pytest.fixture
async def link(world):
    """A connection that has had one answer."""
    reader, writer = await asyncio.open_connection("127.0.0.1", world.settings["port"])
    writer.write(ASK)
    await reader.readuntil(b"ok\n")
    yield reader, writer
    writer.transport.abort()


@pytest.fixture(autouse=True)
def brief_keep_alive(request, monkeypatch):
    if "slow" in request.node.name:
        monkeypatch.setattr("kabal_server.net.http_server.KEEP_ALIVE_SECONDS", 0.3)
        monkeypatch.setattr("kabal_server.net.http_server.CLOSE_SECONDS", 0.1)


async def test_one_connection_carries_many_requests_and_refusals(world):
    async with httpx.AsyncClient(base_url=world.url, trust_env=False) as client:
        answers = [await client.get(path) for path in ("/", "/api/games", "/nothing", "/api/export", "/js/main.js")]
        assert [it.status_code for it in answers] == [200, 200, 404, 401, 200]
        assert len({it.extensions["network_stream"] for it in answers}) == 1
        assert {(it.headers["x-content-type-options"], it.headers.get("server")) for it in answers} == {
            ("nosniff", None)
        }


@pytest.mark.settings(hello_seconds=0.3)
@pytest.mark.parametrize("sent", [b"", b"GET /hea"], ids=["nothing", "half a head"])
async def test_a_slow_second_request_is_dropped(link, sent):
    reader, writer = link
    writer.write(sent)
    assert await asyncio.wait_for(reader.read(), 4) == b""


@pytest.mark.settings(hello_seconds=0.3)
async def test_a_slow_body_is_refused_and_dropped(link):
    reader, writer = link
    writer.write(b"POST /api/sign-in HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n{")
    assert (await asyncio.wait_for(reader.read(), 4)).startswith(b"HTTP/1.1 503")


@pytest.mark.settings(hello_seconds=0.3)
async def test_a_slow_reader_is_dropped(world, link):
    _, writer = link
    writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    writer.transport.pause_reading()
    writer.write(ASK.replace(b"healthz", b"js/main.js") * 200)
    await eventually(lambda: open_connections(world) == 0)


@pytest.mark.settings(connections_per_address=4)
async def test_idle_connections_take_at_most_half_of_an_addresss_share(world):
    async with httpx.AsyncClient(base_url=world.url, trust_env=False) as client:
        await asyncio.gather(*(client.get("/api/races") for _ in range(4)))
        await eventually(lambda: open_connections(world) <= 2)
        await world.players("ada", "bob")


@pytest.mark.settings(connections_per_address=2)
async def test_an_address_that_has_its_share_is_cut_off_until_one_closes(world, link):
    await world.wire()
    with pytest.raises((ConnectionError, asyncio.IncompleteReadError)):
        await http_get(world.url, "/healthz")
    link[1].close()
    await eventually(lambda: open_connections(world) == 1)
    assert (await http_get(world.url, "/healthz"))[0] == 200


@pytest.mark.settings(connections_per_address=1, proxies="127.0.0.1")
async def test_each_request_on_a_proxys_connection_counts_against_its_own_client(world):
    await world.wire(additional_headers={"X-Forwarded-For": "192.0.2.1"})
    async with httpx.AsyncClient(base_url=world.url, trust_env=False) as proxy:
        answers = [await proxy.get("/", headers={"X-Forwarded-For": f"192.0.2.{it}"}) for it in (2, 1, 2, 2)]
        assert [it.status_code for it in answers] == [200, 429, 200, 200]
        assert len({it.extensions["network_stream"] for it in answers}) == 1


async def test_an_idle_connection_does_not_hold_up_a_stop(world, link):
    began = time.monotonic()
    await world.stop()
    assert await link[0].read() == b""
    assert time.monotonic() - began < 4


async def test_no_request_good_or_bad_leaves_a_line_in_a_log(world, link, caplog):
    caplog.set_level(logging.DEBUG)
    caplog.clear()
    await http_get(world.url, "/j/SECRET?key=SECRET", Authorization="Bearer SECRET")
    await http_get(world.url, "/SECRET", Connection="Upgrade", Upgrade="h2c")
    await http_get(world.url, "/ws?SECRET", Connection="Upgrade", Upgrade="websocket")
    reader, writer = link
    writer.write(b"POST /api/sign-in HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\nSECRET\r\n")
    assert (await reader.readuntil(b"}")).startswith(b"HTTP/1.1 400")
    writer.close()
    await eventually(lambda: open_connections(world) == 0)
    assert [it.message for it in caplog.records if it.name.startswith(("uvicorn", "kabal", "websockets"))] == []
