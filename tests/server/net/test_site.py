import gzip
import re

import pytest
from starlette.requests import Request

from kabal_server.net.site import Site
from tests.support.world import http_get


async def test_the_whole_client_is_self_contained_and_cacheable(world):
    for address in [*(await world.get("/version.json"))[1]["files"], "/service-worker.js"]:
        status, headers, body = await http_get(world.url, address, Accept_Encoding="gzip, br")
        assert (status, headers["content-encoding"]) == (200, "gzip")
        inline_scripts = r" 'sha256-\S+'" * (2 if address == "/" else 0)
        assert re.match(f"default-src 'none'; script-src 'self'{inline_scripts};", headers["content-security-policy"])
        elsewhere = gzip.decompress(body).replace(world.url.encode(), b"")
        assert not re.search(rb"https?://(?!www\.w3\.org/2000/svg)", elsewhere), address
        assert (await http_get(world.url, address, If_None_Match=headers["etag"]))[::2] == (304, b"")


async def test_what_the_first_table_needs_is_small(world):
    """At 1.6 Mbit/s this much takes 0.7 s of the 2 s that a first table may."""
    needed = ["/", "/css/all.css", "/js/main.js", "/icon.svg", "/words/nb.json"]
    assert sum([len((await http_get(world.url, it, Accept_Encoding="gzip"))[2]) for it in needed]) < 140_000


async def test_only_the_clients_own_files_are_served(world):
    assert (await http_get(world.url, "/"))[2].startswith(b"<!doctype html>")
    for address in ("/../__init__.py", "/js/../../__init__.py", "/%2e%2e/types/protocol.d.ts", "/js"):
        assert (await http_get(world.url, address))[0] == 404


async def test_compression_and_caching_follow_the_request(world):
    for offer, packed in [("gzip;q=0", 0), ("br, GZIP ; Q=0.000, *", 0), ("*;q=0", 0), ("gzip;q=0.01", 1), ("*", 1)]:
        assert ("content-encoding" in (await http_get(world.url, "/", Accept_Encoding=offer))[1]) == packed, offer
    _, whole, page = await http_get(world.url, "/")
    assert int((await http_get(world.url, "/", "HEAD"))[1]["content-length"]) == len(page)
    for held in (whole["etag"], f'"other", {whole["etag"]}', "*"):
        status, headers, _ = await http_get(world.url, "/", If_None_Match=held)
        assert (status, headers["etag"], headers.get("content-length")) == (304, whole["etag"], None)


@pytest.mark.parametrize(
    ("name", "content_type"),
    [
        ("a.png", "image/png"),
        ("a.ico", "image/vnd.microsoft.icon"),
        ("a.json", "application/json"),
        ("a.webmanifest", "application/manifest+json"),
    ],
)
def test_icons_and_data_are_served_as_they_are(tmp_path, name, content_type):
    (tmp_path / name).write_bytes(content := b"\x89\xff<!-- modules -->")
    response = Site(tmp_path).serve(Request({"type": "http", "path": f"/{name}", "headers": []}))
    assert (response.media_type, response.body) == (content_type, content)


async def test_a_first_visit_takes_one_script_and_one_stylesheet_and_no_other_page(world):
    page = (await http_get(world.url, "/"))[2].decode()
    assert re.findall(r'"(/[^"]+\.(?:js|css))"', page) == ["/css/all.css", "/js/main.js"]
    script = (await http_get(world.url, "/js/main.js"))[2].decode()
    assert not re.search(r"^import ", script, re.MULTILINE)
    assert ("function playPage" in script, "function boardsPage" in script) == (True, False)
    _, listed = await world.get("/version.json")
    assert f'<meta name="version" content="{listed["version"]}">' in page
    assert {(await http_get(world.url, address))[0] for address in listed["files"]} == {200}
