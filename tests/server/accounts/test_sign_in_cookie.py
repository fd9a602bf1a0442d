import json

import pytest

from tests.support.world import http_send

TOKEN = "ab" * 32


async def post(world, origin, cookie="", **fields):
    body = json.dumps(fields)
    lines = ["POST /api/sign-in HTTP/1.1", f"Host: {world.url.removeprefix('http://')}", f"Content-Length: {len(body)}"]
    lines += [f"{name}: {value}" for name, value in (("Origin", origin), ("Cookie", cookie)) if value]
    return await http_send(world.url, "\r\n".join([*lines, "", body]).encode())


async def test_the_cookie_is_hidden_from_scripts_and_gives_the_token_back_to_our_own_page(world):
    _, headers, _ = await post(world, world.url, action="keep", token=TOKEN)
    cookie, *attributes = headers["set-cookie"].split("; ")
    assert set(attributes) == {"HttpOnly", "Max-Age=34560000", "Path=/api/sign-in", "SameSite=strict"}
    _, headers, body = await post(world, world.url, cookie, action="recall")
    assert (json.loads(body), headers["cache-control"]) == ({"token": TOKEN}, "no-store")
    assert "access-control-allow-origin" not in headers
    assert "Max-Age=0" in (await post(world, world.url, cookie, action="forget"))[1]["set-cookie"]
    assert (await post(world, world.url, action="keep", token="a; Domain=x"))[0] == 400


@pytest.mark.settings(origins=["http://friend.test"])
@pytest.mark.parametrize("origin", ["http://other.test", "http://friend.test", "http://127.0.0.1:1", "null", ""])
async def test_no_other_site_reads_sets_or_removes_it(world, origin):
    cookie = f"kabal-{world.settings['port']}={TOKEN}"
    for action in ("recall", "keep", "forget"):
        status, headers, body = await post(world, origin, cookie, action=action, token="cd" * 32)
        assert (status, "set-cookie" in headers, TOKEN.encode() in body) == (403, False, False)
