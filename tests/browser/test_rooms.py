"""A room in the browser: its host runs it from a phone, and leaving it never resigns a race unasked."""

import pytest
from playwright.async_api import expect

from tests.support.balancer import Balancer
from tests.support.browser import PHONE

GAME = "easthaven"


async def press_beside(visitor, name, label):
    await visitor.lift()
    await visitor.page.locator("dialog li", has_text=name).get_by_role("button", name=label).click()


async def fits_the_screen(visitor):
    overflows = "(boxes) => boxes.filter((it) => it.scrollWidth > it.clientWidth).length"
    assert await visitor.page.locator("html, dialog, .overlay").evaluate_all(overflows) == 0


@pytest.mark.chromium_only("long")
@pytest.mark.settings(countdown=0, no_rate_limits=True)
async def test_a_host_runs_a_room_from_a_phone_and_watches_the_others_race(world, visit):
    ada = await visit(world, device=PHONE)
    await ada.at_move(0)
    await ada.press("Play a friend")
    await ada.page.get_by_label("Seats (rooms)").select_option("6")
    await ada.press("Open a room")
    await ada.see("1 of 6 seats")
    code = await ada.client("client.state.room.code")
    bob, cy = await world.players("bob", "Wilhelmina Wolkenkratzer")
    for player in (bob, cy):
        await player.ask("join_room", code=code)
    di = await visit(world, f"room/{code}", device=PHONE)
    await di.press("Ready")
    await expect(di.page.get_by_role("button", name="Run the room")).to_have_count(0)
    name = await di.client("client.player.name")

    await ada.press("Run the room")
    await ada.press("Settings")
    await ada.page.get_by_label("Deal number").fill("abc")
    await ada.press("Save")
    await ada.see("is not a deal number")
    await ada.page.get_by_label("Deal number").fill("")
    await ada.page.get_by_label("Undo").select_option("off")
    await ada.page.locator("dialog").get_by_label("Game").select_option("eight-off")
    await fits_the_screen(ada)
    await ada.press("Save")
    await di.see("The host has changed the settings")
    await di.see("Eight Off, a winnable deal, undo off, 15:00")
    await expect(di.page.get_by_role("button", name="Ready", exact=True)).to_be_visible()

    await ada.press("Lock")
    await di.see("The room is locked")
    await press_beside(ada, name, "Remove")
    await ada.press("Cancel")
    await press_beside(ada, name, "Remove")
    await ada.press("Remove them")
    await di.see(f"The host has removed you from room {code}")
    await di.press("OK")
    await di.go(f"room/{code}")
    await di.see("Only they can let you back in")
    await fits_the_screen(ada)
    await press_beside(ada, name, "Let back in")
    await expect(ada.page.get_by_role("heading", name="Removed")).to_have_count(0)
    await di.go(f"room/{code}")
    await di.see("The room is locked")
    await ada.press("Done")

    for player in (bob, cy):
        await player.ask("ready")
    await ada.press("Start without me")
    await world.deal(bob, cy)
    await ada.page.reload()
    await expect(ada.page.locator(".overlay progress")).to_have_count(2)
    await bob.play(world.winning_line(bob)[:-1])
    await world.wait(1)
    await expect(ada.page.locator(".overlay .lanes li").first).to_have_text("bob51")
    await fits_the_screen(ada)
    await bob.play(world.winning_line(bob)[-1:])
    await cy.resign()
    await ada.see("Replays of the last race")
    await expect(ada.page.locator(".overlay tbody tr").first).to_contain_text("bob")

    await ada.press("Run the room")
    await press_beside(ada, name, "Make host")
    await ada.press("Hand it over")
    await di.see("You are the host now")
    await expect(ada.page.locator("dialog")).to_have_count(0)
    await expect(ada.page.get_by_role("button", name="Run the room")).to_have_count(0)


@pytest.mark.settings(countdown=0, no_rate_limits=True)
@pytest.mark.parametrize(("way_out", "held"), [("Cancel", False), ("Leave", False), ("Leave", True)])
async def test_leaving_just_as_a_race_starts_does_not_resign_it(world, visit, way_out, held):
    bob = await world.player("bob")
    async with Balancer([world.settings["port"]], delay=0.05) as link:
        ada = await visit(link)
        await ada.at_move(0)
        if way_out == "Leave":
            await ada.go(f"room/{await world.room(bob, game=GAME, seats=2)}")
            await ada.press("Ready")
            await expect(ada.page.get_by_role("button", name="Not ready")).to_be_visible()
        else:
            await world.wait(1)
            await ada.press("Quick match")
            await ada.see("Looking for a rival")
        link.flowing.clear()  # The news of the race is on its way when she presses.
        await (bob.ask("ready") if way_out == "Leave" else bob.ask("queue", game=GAME))
        await world.wait(4)
        await bob.get("run")
        await ada.page.get_by_role("button", name=way_out, exact=True).hover()
        await ada.page.mouse.down()
        if held:  # It arrives while her finger is down.
            link.flowing.set()
            await ada.client("client.until(() => !client.state.free)")
        await ada.page.mouse.up()
        link.flowing.set()
        await ada.at_move(0)
        if not held:  # A press that outlasts its button does nothing at all.
            await ada.see("You are in the middle of a race")
        await ada.tap("deal")
        await ada.at_move(1)
        await ada.client("client.ask({type: 'ping'})")
        assert await bob.all("finished") == []
        live = "SELECT runs.outcome FROM runs WHERE contest_id = :contest"
        assert await world.query(live, contest=bob.run["contest"]) == [{"outcome": None}] * 2
        await ada.page.close()


@pytest.mark.settings(countdown=0)
async def test_nothing_is_played_or_dealt_under_a_rooms_panel(world, visit):
    bob, ada = await world.player("bob"), await visit(world)
    await ada.at_move(0)
    code = await world.room(bob, seats=2, game=GAME)
    await ada.go(f"room/{code}")
    await ada.see(f"Room {code}")
    await ada.type_keys(["space"])
    assert await ada.client("client.state.liveRun.seq") == 0

    await bob.ask("ready")
    await ada.press("Ready")
    await world.deal(bob)
    await ada.at_move(0)
    await ada.type_keys(["space"])
    await ada.at_move(1)
    await ada.press("Resign")
    await ada.press("Resign")
    await ada.see("Game over")
    await expect(ada.page.get_by_role("button", name="Quick match")).to_be_visible()
    await expect(ada.page.get_by_role("button", name="New deal")).to_have_count(0)
    await ada.press("Leave the room")
    await expect(ada.page.get_by_role("button", name="New deal")).to_be_visible()


@pytest.mark.settings(countdown=0, no_rate_limits=True)
async def test_the_seats_and_the_link_are_there_after_a_race_and_after_a_match(world, visit):
    bob = await world.player("bob")
    code = await world.room(bob, seats=2, game=GAME)
    ada = await visit(world, f"room/{code}", PHONE)

    async def resign_after_bob():
        await world.deal(bob)
        await ada.see("of 15:00")
        await bob.play(world.winning_line(bob)[:-1])
        await bob.resign()
        for label in ("Resign", "Resign"):
            await ada.press(label)

    async def back_to_the_room():
        await ada.see("Back to the room")
        await fits_the_screen(ada)
        await ada.press("Back to the room")
        await expect(ada.page.locator(".overlay .seats li")).to_have_count(2)
        await expect(ada.page.get_by_label("The link to this room")).to_have_value(f"{ada.url}/#/room/{code}")

    await bob.ask("ready")
    await ada.press("Ready")
    await resign_after_bob()
    await back_to_the_room()

    await bob.ask("offer_match", best_of=1)
    await world.wait(1)
    await ada.press("Accept")
    await resign_after_bob()
    await ada.see("Back to the room")
    await ada.page.reload()
    await back_to_the_room()
