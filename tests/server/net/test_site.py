import gzip
import re

from kabal_web import STATIC
from tests.support.world import http_get


async def test_the_whole_client_is_small_self_contained_and_cacheable(world):
    size = 0
    for path in (path for path in STATIC.rglob("*") if path.is_file()):
        address = f"/{path.relative_to(STATIC).as_posix()}".removesuffix("index.html")
        status, headers, body = await http_get(world.url, address, Accept_Encoding="gzip, br")
        size += len(body)
        assert (status, headers["content-encoding"]) == (200, "gzip")
        assert "default-src 'none'; script-src 'self';" in headers["content-security-policy"]
        assert not re.search(rb"https?://(?!www\.w3\.org/2000/svg)", gzip.decompress(body)), address
        assert (await http_get(world.url, address, If_None_Match=headers["etag"]))[::2] == (304, b"")
    assert size < 150_000


async def test_only_the_clients_own_files_are_served(world):
    assert (await http_get(world.url, "/"))[2].startswith(b"<!doctype html>")
    for address in ("/../__init__.py", "/js/../../__init__.py", "/%2e%2e/types/protocol.d.ts", "/js"):
        assert (await http_get(world.url, address))[0] == 404
