import re
import signal
import subprocess
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.optional import program
from tests.support.services import Daemon, daemon_program, free_port
from tests.support.wire import Wire
from tests.support.world import http_get

ROOT = Path(__file__).parents[2]
DEPLOY = ROOT / "deploy"


@pytest.mark.settings(proxies="127.0.0.1")
@pytest.mark.parametrize("left_out", ["", "proxy_set_header X-Forwarded-Host $http_host;"], ids=["ours", "usual"])
async def test_a_page_and_its_socket_through_nginx_on_another_port(world, tmp_path, left_out):
    url = f"http://127.0.0.1:{free_port()}"
    site = (DEPLOY / "nginx.conf").read_text().replace(left_out, "").replace("http://127.0.0.1:8765", world.url)
    site = site.replace("listen 80", f"listen {url.removeprefix('http://')}")
    folders = "".join(f"{it}_temp_path {it};" for it in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid pid; error_log stderr notice; events {}"
        f"http {{ access_log off; {folders}\n{site} }}"
    )
    command = [daemon_program("nginx"), "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
    nginx = Daemon(command, tmp_path / "nginx.log", "getrlimit", signal.SIGKILL).start()
    try:
        assert (await http_get(url, "/", Connection="close"))[0] == 200
        for path in ("/metrics", "/metrics/", "//metrics"):
            assert (await http_get(url, path, Connection="close"))[0] == 404
        ada = await (await Wire.open(url, origin=url)).hello(name="ada")
        await ada.socket.close()
        with pytest.raises(InvalidStatus, match="403"):
            await Wire.open(url, origin="http://elsewhere.example" if left_out else "http://127.0.0.1:1")
    finally:
        nginx.stop()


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
