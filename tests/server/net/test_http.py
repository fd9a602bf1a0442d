import asyncio
import json
import socket
import time
from email.utils import parsedate_to_datetime

import pytest
from starlette.responses import JSONResponse, Response
from websockets.asyncio.client import connect

from kabal_server.net.access import RULES
from tests.support.paths import add_path
from tests.support.world import http_get, http_send

pytestmark = pytest.mark.sqlite_only
UPGRADE = (
    b"GET /ws HTTP/1.1\r\nHost: a\r\nConnection: keep-alive, Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def post(path, body, *headers):
    return "\r\n".join(
        [f"POST {path} HTTP/1.1", "Host: a", *headers, f"Content-Length: {len(body)}", "", body]
    ).encode()


@pytest.fixture
async def echo(world, monkeypatch):
    async def answer(request):
        body = (await request.body()).decode()
        return JSONResponse({"body": body, "kept": request.cookies.get("kept"), "own": request.state.own_page})

    monkeypatch.setitem(RULES, "/echo", "anyone")
    await add_path(world, monkeypatch, "/echo", answer, method="POST")


async def test_every_request_gets_a_dated_answer_with_the_status_that_http_gives_it(world, echo):
    for request, wanted in [
        ("GET /blåbær HTTP/1.1\r\nHost: a\r\n\r\n".encode(), 400),
        (b"GET /bl%C3%A5%ff%00 HTTP/1.1\r\nHost: a\r\n\r\n", 404),
        (b"GET /healthz HTTP/1.1\r\n\r\n", 400),
        (b"GET /healthz HTTP/1.0\r\n\r\n", 200),
        (b"GET /healthz HTTP/1.1\nHost: a\nUser-Agent: bl\xe5\n\n", 200),
        (b"GET /healthz HTTP/1.1\r\nHost: a\r\nContent-Length: 2\r\n\r\nhi", 200),
        (b"GET /healthz HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: h2c\r\n\r\n", 200),
        (b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n" * 2, 200),
        (b"GET http://a/api/leaderboard?game=easthaven&board=rating HTTP/1.1\r\nHost: a\r\n\r\n", 200),
        (b"GET HTTP://a HTTP/1.1\r\nHost: a\r\n\r\n", 200),
        (b"GET http://[ HTTP/1.1\r\nHost: a\r\n\r\n", 400),
        (b"GET / HTTP/1.1\r\nHost: a\r\nCookie: " + b"a" * 70_000 + b"\r\n\r\n", 431),
        (b"OPTIONS * HTTP/1.1\r\nHost: a\r\n\r\n", 405),
        (b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n", 505),
        (b"\x16\x03\x01\x02\x00\x01", 400),
        (post("/", "a=1"), 405),
        (post("/", "a" * 300_000), 405),
        (post("/ws", ""), 405),
        (post("/echo", "a" * 4096), 200),
        (post("/echo", "a" * 4097), 413),
        (post("/echo", "a", "Origin: https://elsewhere.example"), 403),
        (post("/echo", "a", "Content-Length: 2"), 400),
        (b"GET /echo HTTP/1.1\r\nHost: a\r\n\r\n", 405),
        (UPGRADE.replace(b"ZQ==", b""), 400),
        (UPGRADE.replace(b", Upgrade", b""), 426),
        (UPGRADE.replace(b"13", b"8"), 400),
        (UPGRADE.replace(b"websocket", b"web\x01socket"), 426),
        (UPGRADE.replace(b"1.1", b"1.0"), 505),
    ]:
        status, headers, body = await http_send(world.url, request)
        assert (status, int(headers["content-length"])) == (wanted, len(body)), request[:60]
        assert abs(parsedate_to_datetime(headers["date"]).timestamp() - time.time()) < 10
        assert ("allow" in headers) == (status == 405)


async def test_a_client_that_closes_its_half_after_asking_is_answered(world):
    assert (await http_send(world.url, b"GET /api/races HTTP/1.0\r\n\r\n", then_eof=True))[0] == 200


@pytest.mark.settings(hello_seconds=0.05)
async def test_an_answer_that_takes_too_long_is_a_503(world, monkeypatch):
    monkeypatch.setitem(RULES, "/slow", "anyone")

    released = asyncio.Event()

    async def slow(request):
        await released.wait()
        return Response("late")

    await add_path(world, monkeypatch, "/slow", slow)
    assert (await http_get(world.url, "/slow"))[0] == 503
    released.set()


async def test_a_post_brings_its_body_and_cookies_and_may_set_one(world, echo):
    cookies = ['Cookie: theirs={"a b": 1}; bare', "Cookie: kept=1"]
    *_, body = await http_send(world.url, post("/echo", "hi", "Origin: https://a", *cookies))
    assert json.loads(body) == {"body": "hi", "kept": "1", "own": True}
    for scheme, secure in [("https", "; Secure"), ("http", "")]:
        keep = post("/api/sign-in", json.dumps({"action": "keep", "token": "a" * 64}), f"Origin: {scheme}://a")
        cookie = (await http_send(world.url, keep))[1]["set-cookie"]
        assert cookie.endswith(f"={'a' * 64}; HttpOnly; Max-Age=34560000; Path=/api/sign-in; SameSite=strict{secure}")


async def test_a_body_may_wait_to_be_asked_for_and_come_in_chunks(world, echo):
    reader, writer = await asyncio.open_connection("127.0.0.1", world.settings["port"])
    writer.write(b"POST /echo HTTP/1.1\r\nHost: a\r\nExpect: 100-continue\r\nTransfer-Encoding: chunked\r\n\r\n")
    assert (await reader.readuntil(b"\r\n\r\n")).startswith(b"HTTP/1.1 100")
    writer.write(b"1\r\nh\r\n1\r\ni\r\n0\r\n\r\n")
    assert (await reader.readuntil(b"}")).endswith(b'{"body":"hi","kept":null,"own":false}')
    writer.close()


async def test_frames_that_come_with_the_handshake_are_read(world):
    reader, writer = await asyncio.open_connection("127.0.0.1", world.settings["port"])
    writer.write(UPGRADE + b'\x81\x8f\0\0\0\0{"type":"ping"}')
    assert b"s3pPLMBiTxaQ9kYGzzhZRbK+xOo=" in await reader.readuntil(b'{"type":"ok"}')
    writer.close()


async def test_text_that_is_not_utf_8_closes_the_socket_with_1007(world):
    for message in (b'"\xff"', b'"\xed\xa0\x80"', b"\xff" * 200, [b'"\xc3', b'"']):
        wire = await world.wire()
        await wire.socket.send(message, text=True)
        await wire.socket.wait_closed()
        assert wire.socket.close_code == 1007
    wire = await world.wire()
    await wire.socket.send([b'{"type":"ping","id":"\xc3', b'\xa5"}'], text=True)
    await wire.get(id="å")
    await wire.socket.send(b"\xff", text=False)
    await wire.get("error", code="malformed_message")


async def test_the_metrics_have_one_address_for_a_proxy_to_block(world):
    for path in ("/metrics/", "//metrics", "/metrics%2F", "metrics"):
        status, headers, body = await http_get(world.url, path)
        assert (status, headers["location"], body) == (308, "/metrics", b"")


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")
async def test_the_unspecified_ipv6_address_takes_ipv4_too(world):
    await world.restart(host="::")
    async with connect(f"ws://127.0.0.1:{world.settings['port']}/ws") as client:
        await client.send(json.dumps({"type": "hello", "protocol": 1, "name": "ada"}))
        player = json.loads(await client.recv())["player"]["id"]
        assert world.node.sessions[player].address == "127.0.0.1"
