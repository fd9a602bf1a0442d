"""Shared links, as chat programs read them and as people mistype them."""

import re

import pytest

from tests.support.clubs import Club
from tests.support.world import http_get

pytestmark = pytest.mark.sqlite_only


async def opened(world, path, **headers):
    """Its status, where it sends a browser, and its preview."""
    status, answered, body = await http_get(world.url, path, **headers)
    assert answered["content-type"].startswith("text/html"), path
    target = re.search(r'url=([^"]*)"', body.decode())
    return status, target and target[1], dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', body.decode()))


async def test_every_preview_has_what_open_graph_requires(world):
    club = await Club.found(world)
    event = await club.event()
    for path in ("/", f"/t/{event.code}", f"/j/{event.join_code}", f"/c/{club.code}", f"/i/{club.invitation}"):
        *_, preview = await opened(world, path, X_Forwarded_Proto="https", X_Forwarded_Host="club.example")
        assert (preview["type"], preview["url"]) == ("website", f"https://club.example{path}")
        assert preview["title"]
        status, headers, _ = await http_get(world.url, preview["image"].removeprefix("https://club.example"))
        assert (status, headers["content-type"]) == (200, "image/png")


async def test_a_link_that_a_sentence_or_a_phone_has_changed_leads_to_its_tournament(world):
    event = await (await Club.found(world)).event()
    code = event.code
    for path in (
        f"/t/{code}.",
        f"/t/{code}),",
        f"/T/{code.lower()}/",
        f"/t/{code[:4]}%20{code[4:]}",
        f"/t/{code}%E2%80%9D",
    ):
        status, target, preview = await opened(world, path)
        assert (status, target, preview["title"]) == (200, f"/#/tournament/{code}", "Friday"), path


async def test_a_wrong_link_leads_to_the_browser_clients_own_explanation(world):
    event = await (await Club.found(world)).event()
    await event.direct("new_join_code")
    for path, target in [
        (f"/j/{event.join_code}", f"/#/join/{event.join_code}"),
        ("/i/WRONG", "/#/club/WRONG"),
        ("/t/a%22%3E%3Cb%3Ec", "/#/tournament/A%22%3E%3CB%3EC"),
        ("/tournaments", "/#/tournaments"),
    ]:
        assert (await opened(world, path, Accept="text/html,*/*"))[:2] == (404, target)
    assert (await world.get("/tournaments"))[1]["code"] == "not_found"
