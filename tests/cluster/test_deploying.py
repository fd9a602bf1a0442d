import asyncio
import datetime
import ipaddress
import os
import signal
import sqlite3
import ssl
import urllib.error
import urllib.request
from contextlib import closing
from pathlib import Path

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support import wins
from tests.support.optional import program
from tests.support.processes import read_until
from tests.support.services import PASSWORD, Daemon, free_port

pytestmark = pytest.mark.cluster
DEPLOY = Path(__file__).parents[2] / "deploy"


async def test_a_sqlite_server_moves_to_postgresql_whole(world, shell, services):
    ada, bob = await world.players("Åse", "bob")
    await world.duel(ada, bob)
    await world.win(ada)
    await bob.resign()
    await bob.ask("daily", game="easthaven")
    await bob.play(["deal"])
    await world.room(ada, seats=4)
    public = [
        "/api/key",
        f"/api/replays/{ada.run['run']}",
        "/api/leaderboard?game=eight-off&board=rating",
        "/api/history?player=bob",
    ]
    before, cluster = [await world.get(path) for path in public], services.new_cluster()
    move = ["admin", "move", "--data", world.settings["data"], "--database", cluster["database"]]
    assert "[data_in_use]" in (await asyncio.to_thread(shell.run, *move)).stderr
    await world.stop()

    (copied,) = shell.json(*move)
    assert "has been used" in shell.run(*move).stderr
    with closing(sqlite3.connect(world.settings["data"] / "kabal.sqlite3")) as source:
        tables = {name for (name,) in source.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
    assert set(copied) == tables - {"alembic_version"}
    await world.start(**cluster)
    assert [await world.get(path) for path in public] == before
    assert (await (await world.back(bob)).get("run"))["seq"] == 1
    assert (await world.back(ada)).welcome["room"]


def certificate(folder):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name = x509.Name.from_rfc4514_string("CN=loopback")
    builder = x509.CertificateBuilder(
        name, name, key.public_key(), 1, now - datetime.timedelta(1), now + datetime.timedelta(1)
    )
    builder = builder.add_extension(
        x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))]), False
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (folder / "loopback.pem").write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(pem) + secret)
    return folder / "loopback.pem"


def test_redis_with_tls_and_a_password(shell, services):
    pem, port, database = certificate(shell.folder), free_port(), services.new_cluster()["database"]
    services.start_redis(
        "--port", 0, "--tls-port", port, "--tls-cert-file", pem, "--tls-key-file", pem, "--tls-auth-clients", "no"
    )
    for redis in (f"rediss://:wrong@127.0.0.1:{port}?ssl_ca_certs={pem}", f"rediss://:{PASSWORD}@127.0.0.1:{port}"):
        refused = shell.run("serve", "--port", 0, "--database", database, "--redis", redis)
        assert ("[bad_redis]" in refused.stderr, PASSWORD in refused.stderr) == (True, False)
    assert "needs both" in shell.run("serve", "--database", database).stderr
    shell.serve("--database", database, "--redis", f"rediss://:{PASSWORD}@127.0.0.1:{port}?ssl_ca_certs={pem}")
    assert "resigned" in shell.run("practice", "--deal", 1, "--name", "ada", input="resign").stdout


async def test_a_race_through_caddy_over_wss(cluster):
    shell, port, record = cluster.shell, free_port(), wins.numbered("eight-off")
    env = {
        "PATH": os.environ["PATH"],
        **dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(shell.folder)),
        "KABAL_DOMAIN": f"https://127.0.0.1:{port}",
        "KABAL_NODES": " ".join(f"127.0.0.1:{node}" for node in cluster.ports),
        "CADDY_OPTIONS": "skip_install_trust\nlocal_certs\ndefault_bind 127.0.0.1\nauto_https disable_redirects",
    }
    command = [program("caddy"), "run", "--adapter", "caddyfile", "--config", DEPLOY / "Caddyfile"]
    caddy = Daemon(
        command, shell.folder / "caddy.log", "certificate obtained successfully", signal.SIGKILL, env=env
    ).start()
    try:
        root = shell.folder / "caddy/pki/authorities/local/root.crt"
        shell.env |= {"KABAL_SERVER": f"wss://127.0.0.1:{port}", "SSL_CERT_FILE": str(root)}
        ada = shell.start("race", "eight-off", "--create", "--deal", record.deal, "--name", "ada", input=str(record))
        code = read_until(ada, r"Room (\w+)")[1]
        assert "1  ada     won" in shell.run("race", "--join", code, "--name", "bob", input="resign").stdout
        assert "ada, here since" in shell.run("profile", "ada").stdout
        for path in ("/metrics", "/metrics/", "//metrics", "/%6detrics%2F"):
            with pytest.raises(urllib.error.HTTPError, match="404"):
                urllib.request.urlopen(  # noqa: ASYNC210 - nothing else runs on this loop
                    f"https://127.0.0.1:{port}{path}", context=ssl.create_default_context(cafile=root)
                )
    finally:
        caddy.stop()
