"""How the library reaches a server's HTTP API: through the system's proxies, trusting the system's certificates."""

import asyncio
import socket
import ssl
from contextlib import AsyncExitStack
from datetime import UTC, datetime

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from kabal_client import Api, api
from kabal_client.api import every_page
from kabal_engine import Refusal
from kabal_protocol.tournaments.messages import Tournaments

OK = b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nhi"


@pytest.fixture
async def serve():
    """A server that gives one answer. It comes with the requests that it has had."""

    async def serve(answer, **options):
        async def on_connection(reader, writer):
            heard.append((await reader.readuntil(b"\r\n\r\n")).decode())
            writer.write(answer)
            writer.close()

        heard = []
        server = await servers.enter_async_context(await asyncio.start_server(on_connection, "127.0.0.1", **options))
        return f"127.0.0.1:{server.sockets[0].getsockname()[1]}", heard

    async with AsyncExitStack() as servers:
        yield serve


async def refusal_key(server):
    with pytest.raises(Refusal) as refused:
        await Api(server).replay_text("run")
    return refused.value.key


@pytest.mark.parametrize("scheme", ["http://", ""])
async def test_a_proxy_is_used_and_one_for_all_protocols_is_not(serve, monkeypatch, scheme):
    proxy, heard = await serve(OK)
    for name, value in {"http_proxy": scheme + proxy, "all_proxy": f"socks5://{proxy}", "no_proxy": ""}.items():
        monkeypatch.setenv(name, value)
    assert await Api("http://kabal.invalid").replay_text("run") == "hi"
    assert heard[0].startswith("GET http://kabal.invalid/api/replays/run")


async def test_a_redirect_is_followed_without_the_token(serve):
    other, heard_there = await serve(OK)
    first, heard_first = await serve(f"HTTP/1.1 302 Found\r\nLocation: http://{other}/\r\n\r\n".encode())
    assert await Api(first, token="secret").replay_text("run") == "hi"
    assert ("Bearer secret" in heard_first[0], "secret" in heard_there[0]) == (True, False)


async def test_a_server_that_is_not_there_or_hangs_up_is_explained(serve):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        assert await refusal_key(f"127.0.0.1:{unused.getsockname()[1]}") == "unreachable.not_listening"
    assert await refusal_key((await serve(b""))[0]) == "unreachable.hung_up"


async def test_only_a_certificate_that_the_system_trusts_is_accepted(serve, tmp_path, monkeypatch):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=localhost")
    years = [datetime(year, 1, 1, tzinfo=UTC) for year in (2020, 2100)]
    certificate = x509.CertificateBuilder(name, name, key.public_key(), 1, *years).sign(key, hashes.SHA256())
    pem, file = serialization.Encoding.PEM, tmp_path / "own.pem"
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file.write_bytes(certificate.public_bytes(pem) + private)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(file)
    url = "https://" + (await serve(OK, ssl=context))[0].replace("127.0.0.1", "localhost")
    assert await refusal_key(url) == "unreachable.certificate"
    monkeypatch.setenv("SSL_CERT_FILE", str(file))
    monkeypatch.setattr(api, "_system_trust", ssl.create_default_context)  # As in a new process.
    assert await Api(url).replay_text("run") == "hi"


async def test_pages_that_lead_round_in_a_circle_are_each_read_once():
    following = {None: "a", "a": "b", "b": "a"}

    async def fetch(after):
        return Tournaments.model_construct(tournaments=[after], after=following[after])

    whole = await every_page(fetch, "tournaments")
    assert (whole.tournaments, whole.after) == ([None, "a", "b"], None)
