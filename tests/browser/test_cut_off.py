"""A command happens when it is given or never, and the page says truly which."""

import pytest
from playwright.async_api import expect

from kabal_server.core.routing import Command, Query
from tests.support.balancer import Balancer
from tests.support.browser import PHONE

pytestmark = pytest.mark.settings(countdown=0, no_rate_limits=True)


@pytest.fixture
async def link(world):
    async with Balancer([world.settings["port"]]) as link:
        yield link


async def back_online(ada, link):
    link.come_back()
    await ada.client("client.ask({type: 'ping'})")
    ada.forgive_network_errors()


async def test_a_resignation_that_did_not_arrive_never_does(world, visit, link):
    ada = await visit(link, "practice/easthaven/5", PHONE)
    await ada.see("#5")
    link.go_down()
    await ada.see("Your moves are kept")
    for label in ("Resign", "Resign"):
        await ada.press(label)
    await ada.see("There is no connection")
    await back_online(ada, link)

    await ada.press("Resign")
    link.flowing.clear()  # The link is dead, but the page has yet to notice.
    await ada.press("Resign")
    await ada.type_keys(" ")
    await back_online(ada, link)
    await ada.see("the server has no record of what you asked for")
    await ada.at_move(1)
    assert await world.query("SELECT outcome FROM runs") == [{"outcome": None}]

    for label in ("Resign", "Resign"):
        await ada.press(label)
    await ada.see("Game over")
    link.go_down()
    await expect(ada.page.locator(".banner")).to_have_text("Reconnecting…Practise offline")
    await back_online(ada, link)


async def test_a_club_whose_answer_was_lost_is_founded_once_and_opened(world, visit, link):
    ada = await visit(link)
    await ada.at_move(0)
    await ada.go("clubs")
    await ada.press("Found a club")
    await ada.page.get_by_label("Name", exact=True).fill("Kabalklubben")
    link.losing_answers = True
    await ada.page.locator("dialog .primary").click()
    await expect(ada.page.locator("dialog .message")).to_have_text("Waiting for the server…")
    link.go_down()
    await ada.lift()
    await ada.page.locator("dialog .primary").click(force=True)
    await back_online(ada, link)
    await expect(ada.page.locator("h1")).to_have_text("Kabalklubben")
    assert len(await world.query("SELECT code FROM clubs")) == 1


async def test_a_search_that_is_cancelled_offline_is_not_taken_up_again(world, visit, link):
    ada = await visit(link)
    await ada.at_move(0)
    await ada.press("Quick match")
    await ada.see("Looking for a rival")
    link.go_down()
    await ada.see("Reconnecting")
    await ada.press("Cancel")
    await expect(ada.page.locator("body")).not_to_contain_text("Looking for a rival")
    await back_online(ada, link)
    assert await world.query("SELECT queued FROM players") == [{"queued": None}]


async def test_a_race_does_not_promise_to_keep_moves(world, visit, link):
    bob = await world.player("bob")
    ada = await visit(link, f"room/{await world.room(bob, seats=2)}")
    await ada.see("Not ready")
    await bob.ask("ready")
    link.go_down()
    await ada.see("onnecting")
    await ada.press("Ready")
    await ada.see("There is no connection")
    await back_online(ada, link)
    assert await bob.all("countdown") == []
    await ada.press("Ready")
    await ada.see("of 15:00")
    link.go_down()
    await ada.see("Your moves count if you are back in time")
    await back_online(ada, link)


async def test_the_browser_knows_which_requests_are_commands_and_which_need_control(world, visit):
    ada = await visit(world, "rules")
    reads, only_looks = await ada.page.evaluate("import('/js/net/requests.js').then((it) => [it.READS, it.ONLY_LOOKS])")
    routes = {request.model_fields["type"].default: route for request, route in world.node.router.requests.items()}
    commands = {name: route for name, route in routes.items() if isinstance(route, Command)}
    assert commands.keys() & reads == {"read_notices"}
    assert commands.keys() & only_looks == {name for name, route in commands.items() if not route.needs_control}
    assert {name for name, route in routes.items() if isinstance(route, Query) and route.private} <= set(reads)


async def test_a_round_that_was_said_not_to_have_started_does_not_start(world, visit, link):
    olga = await visit(link)
    await olga.at_move(0)
    cup = await olga.client(
        "client.ask({type: 'create_tournament', name: 'Cup', format: 'series', games: ['easthaven']})"
    )
    for player in await world.players("ann", "bob"):
        await player.ask("join_tournament", code=cup["join_code"])
    await olga.go(f"tournament/{cup['code']}")
    await olga.press("Start round 1")
    link.flowing.clear()
    await olga.press("Start")
    await back_online(olga, link)
    await olga.see("the server has no record of what you asked for")
    await world.wait(5)
    races = "SELECT id FROM contests WHERE code = :code"
    assert await world.query(races, code=cup["code"]) == []
    for label in ("Start round 1", "Start"):
        await olga.press(label)
    await expect(olga.page.locator("dialog")).to_have_count(0)
    await olga.client("client.ask({type: 'ping'})")
    await world.wait(5)
    assert len(await world.query(races, code=cup["code"])) == 1
