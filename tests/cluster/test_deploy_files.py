import re
import resource
import signal
import subprocess
from contextlib import contextmanager
from ipaddress import ip_network
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus

from kabal_server.core.settings import ServerSettings
from tests.support.optional import program
from tests.support.services import Daemon, daemon_program, free_port
from tests.support.wire import Wire
from tests.support.world import http_get

ROOT = Path(__file__).parents[2]
DEPLOY = ROOT / "deploy"


@contextmanager
def nginx_before(world, folder, left_out=""):
    """Our file with one worker, on a port and in a folder of its own, and with systemd's 1,024 open files."""
    url = f"http://127.0.0.1:{free_port()}"
    config = (DEPLOY / "nginx.conf").read_text().replace(left_out, "").replace("8765", str(world.settings["port"]))
    config = re.sub(r"(?m)^ *(user|pid|error_log|access_log|include) .*", "", config).replace(" auto;", " 1;")
    folders = "".join(f"{it}_temp_path {it};" for it in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    config = config.replace("listen 80", f"listen {url.removeprefix('http://')}")
    config = config.replace(
        "http {", f"daemon off; pid pid; error_log stderr notice; http {{ access_log off; {folders}"
    )
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    config = re.sub(r"(?<=nofile )\d+", lambda it: str(min(int(it[0]), hard)), config)  # Only root may go higher.
    (folder / "nginx.conf").write_text(config)
    command = ["sh", "-c", 'ulimit -Sn 1024; exec "$@"', "-", daemon_program("nginx"), "-p", folder, "-c", "nginx.conf"]
    nginx = Daemon([*command, "-e", "stderr"], folder / "nginx.log", "start worker process ", signal.SIGTERM).start()
    try:
        yield url
    finally:
        nginx.stop()


@pytest.mark.settings(proxies="127.0.0.1")
@pytest.mark.parametrize("left_out", ["", "proxy_set_header X-Forwarded-Host $http_host;"], ids=["ours", "usual"])
async def test_a_page_and_its_socket_through_nginx_on_another_port(world, tmp_path, left_out):
    with nginx_before(world, tmp_path, left_out) as url:
        for _ in range(3):
            assert (await http_get(url, "/", Connection="close"))[0] == 200
        assert world.node.metrics.sockets.collect()[0].samples[0].value == 1, "nginx keeps its one connection."
        for path in ("/metrics", "/metrics/", "//metrics"):
            assert (await http_get(url, path, Connection="close"))[0] == 404
        ada = await (await Wire.open(url, origin=url)).hello(name="ada")
        await ada.socket.close()
        with pytest.raises(InvalidStatus, match="403"):
            await Wire.open(url, origin="http://elsewhere.example" if left_out else "http://127.0.0.1:1")


@pytest.mark.settings(proxies="127.0.0.1")
async def test_one_nginx_worker_holds_more_sockets_than_debians_limits_allow(world, tmp_path):
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 10_000), hard))
    with nginx_before(world, tmp_path) as url:
        wires = [await Wire.open(url) for _ in range(590)]
        assert (await wires[0].ask("games"))["games"] == (await wires[-1].ask("games"))["games"] != []
        for wire in wires:
            wire.socket.transport.abort()


@pytest.mark.parametrize("name", ["compose.yaml", "compose.cluster.yaml"])
def test_a_compose_network_has_both_kinds_of_address_and_the_server_trusts_its_proxy_on_each(name):
    text = (DEPLOY / name).read_text()
    subnets = [ip_network(it) for it in re.findall(r'subnet: "?([^" ]+)', text)]
    assert ([it.version for it in subnets], "enable_ipv6: true" in text) == ([4, 6], True)
    assert ServerSettings(proxies=re.search(r"KABAL_PROXIES: (.+)", text)[1]).proxies == subnets


def test_no_probe_takes_a_node_away_because_the_database_is_failing():
    for name in ("kubernetes.yaml", "Dockerfile", "Caddyfile"):
        settings = re.sub(r"#.*", "", (DEPLOY / name).read_text())
        assert set(re.findall(r"/(?:healthz|readyz)", settings)) == {"/healthz"}, name


def test_the_systemd_unit_has_a_home_that_it_may_read():
    unit = (DEPLOY / "kabal.service").read_text()
    assert f"\nEnvironment=HOME=/var/lib/{re.search(r'StateDirectory=(.+)', unit)[1]}\n" in unit


@pytest.mark.parametrize(("target", "installed"), [("run", "."), ("test", ".[dev]"), ("lint", ".[dev]")])
def test_only_the_development_targets_install_the_development_tools(target, installed):
    plan = subprocess.check_output([program("make"), "--dry-run", "--always-make", target], cwd=ROOT, text=True)
    assert re.findall(r"--editable '(.+)'", plan) == [installed]
