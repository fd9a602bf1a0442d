"""What a browser may read with no account, and how an invitation-only server leads a stranger in."""

import json

import pytest
from playwright.async_api import expect

from kabal_server.moderation.actions import Order
from tests.support.browser import PHONE, downloaded
from tests.support.busy_site import sign_in
from tests.support.clubs import Club
from tests.support.events import Event
from tests.support.moderation import operator
from tests.support.world import http_get

pytestmark = pytest.mark.settings(no_rate_limits=True)


async def shut(world, *players):
    """Makes the server invitation-only. Returns an invitation, and the players, who are back."""
    await world.restart(invitation_only=True)
    await operator(world).do(Order("invite"))
    (invitation,) = await world.query("SELECT code FROM invitations")
    return invitation["code"], *[await world.back(it) for it in players]


async def accept(visitor, invitation):
    await visitor.page.get_by_label("Choose a name").fill("Nina")
    await visitor.page.get_by_label("Your invitation's code").fill(invitation)
    await visitor.press("Join")


@pytest.mark.parametrize("invitation_only", [False, True], ids=["open", "by-invitation"])
async def test_an_audience_watches_a_tournament_to_its_replays_and_makes_no_account(world, visit, invitation_only):
    ada, bob = await world.players("ada", "bob")
    event = await Event.create(world, ada, rounds=1)
    wall = await visit(world, f"projector/{event.code}")
    await wall.see("ada")
    await world.restart(invitation_only=invitation_only)
    ada, bob, event.organiser = [await world.back(it) for it in (ada, bob, event.organiser)]
    fan = await visit(world, device=PHONE, address="rules")
    await fan.page.goto(f"{fan.url}/t/{event.code}.")
    await fan.see("ada")
    await event.join(bob)
    await event.direct("start_round")
    await world.deal(ada, bob)
    await world.wait(1)
    await expect(wall.page.locator(".races")).to_contain_text("bob")
    await event.finish(ada, bob)
    await world.wait(1)
    await wall.see("ada's best run")
    await fan.go(f"replay/{ada.run['contest']}?tournament={event.code}")
    await expect(fan.page.locator(".replays figure")).to_have_count(2)
    await fan.go("boards")
    await fan.see("By invitation only" if invitation_only else "Leaderboards")
    assert len(await world.query("SELECT id FROM players")) == 3
    for visitor in (wall, fan):
        visitor.forgive_network_errors()


async def test_one_who_becomes_a_player_while_a_tournament_opens_is_shown_it_as_a_player(world, visit):
    event = await Event.create(world)
    ada = await visit(world, "rules")
    await ada.see("Easthaven")
    await ada.client(f"{{ location.hash = '#/tournament/{event.code}'; return client.open().then(() => null) }}")
    await ada.see("To play, ask for the join code")
    await event.direct("add_organiser", player=await ada.client("client.player.id"))
    await world.wait(1)
    await ada.see("Manage")


async def test_a_join_link_leads_through_the_servers_invitation_and_back(world, visit):
    event = await Event.create(world)
    invitation, event.organiser = await shut(world, event.organiser)
    nina = await visit(world, f"join/{event.join_code}", PHONE)
    await nina.press("Join")
    await nina.see("A tournament's code does not let you into the server.")
    await accept(nina, invitation)
    await expect(nina.page.locator("h1")).to_have_text("Friday")
    await nina.press("Join")
    await expect(nina.page.get_by_role("button", name="Withdraw")).to_be_visible()
    assert await event.points() == [("Nina", 0)]


async def test_a_clubs_invitation_leads_through_the_servers_and_on_to_the_club(world, visit):
    club = await Club.found(world)
    invitation, _ = await shut(world, club.organiser)
    nina = await visit(world, "rules", PHONE)
    await nina.page.goto(f"{nina.url}/i/{club.invitation}")
    await nina.see("A club's link does not let you into the server.")
    await accept(nina, invitation)
    await nina.press("Join the club")
    await nina.see("2 members")
    nina.forgive_network_errors()


@pytest.mark.chromium_only("Playwright hears of no download in Firefox")
async def test_a_player_of_an_invitation_only_server_downloads_and_subscribes(world, visit):
    ada, bob = await world.players("ada", "bob")
    club = await Club.found(world, ada, bob)
    await club.season()
    await club.played(ada, bob)
    await shut(world)
    visitor = await visit(world, "rules")
    await sign_in(visitor, ada)

    async def saved(address, label):
        await visitor.go(address)
        async with visitor.page.expect_download() as download:
            await visitor.page.get_by_role("link", name=label).first.click()
        file = await download.value
        return file.suggested_filename, (await downloaded(file)).decode("utf-8-sig")

    name, text = await saved(f"club/{club.code}/season", "CSV")
    assert (name, "bob" in text) == ("kabal-season-2030-03-01.csv", True)
    name, text = await saved(f"replay/{ada.run['contest']}", "Save")
    assert (name, json.loads(text)["run"]) == (f"{ada.run['run']}.json", ada.run["run"])
    organiser = await visit(world, "rules")
    await sign_in(organiser, club.organiser)
    await organiser.go(f"club/{club.code}/members")
    await organiser.see("Someone who is new here also needs an invitation to the server")
    await visitor.go(f"club/{club.code}")
    address = await visitor.page.get_by_role("link", name="Subscribe in your calendar").get_attribute("href")
    assert (await http_get(world.url, address[address.index("/api") :]))[0] == 200

    await operator(world).do(Order("ban", player="ada"))
    await world.wait(5)
    await visitor.go("boards")
    await visitor.see("banned")
    visitor.forgive_network_errors()


async def test_a_replaced_join_link_is_explained_in_the_visitors_language_with_a_way_on(world, visit):
    event = await Event.create(world)
    new = (await event.direct("new_join_code"))["join_code"]
    visitor = await visit(world, "rules", PHONE, locale="nb-NO")
    await visitor.page.goto(f"{visitor.url}/j/{event.join_code}")
    await expect(visitor.page.locator(".sorry .lead")).to_contain_text("turnering")
    await visitor.page.locator(".sorry input").fill(new.lower())
    await visitor.page.keyboard.press("Enter")
    await expect(visitor.page.locator("h1")).to_have_text("Friday")
    assert len(await world.query("SELECT id FROM players")) == 1
    visitor.forgive_network_errors()
