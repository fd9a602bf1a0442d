import pytest
from playwright.async_api import expect

from tests.support.browser import DESKTOP, PHONE
from tests.support.page_audit import audit

MARKUP = "<b>x</b><script>"


@pytest.mark.parametrize(("device", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["desktop", "phone"])
async def test_every_page_is_accessible_fits_and_keeps_names_as_text(world, visit, device, scheme):
    mark, bob = await world.players(MARKUP, "李明")
    await world.duel(mark, bob, game="easthaven")
    contest, line = mark.run["contest"], world.winning_line(mark)
    for start in range(0, len(line), 7):
        await world.wait(12)
        await mark.play(line[start : start + 7])
        await bob.play(line[bob.seq : start * 4 // 5])
    await bob.resign()
    challenge = (await mark.ask("create_challenge", game="eight-off"))["code"]
    await world.win(mark)
    room = await world.race(mark, bob, public=True)
    await mark.play(world.winning_line(mark)[:40])

    ada = await visit(world, device=device, color_scheme=scheme)
    for name, address, expected in [
        ("table", "", "practice"),
        ("daily", "daily", "The next are in"),
        ("boards", "boards/easthaven/rating", MARKUP),
        ("player", f"player/{mark.id}", "Easthaven race"),
        ("races", "watch", MARKUP),
        ("watch", f"watch/{room}", "李明"),
        ("replay", f"replay/{contest}", "Resigned with"),
        ("rules", "rules/eight-off", "only a king"),
        ("account", "account", "This one"),
        ("missing", "nowhere", "no such page"),
        ("challenge", f"challenge/{challenge}", MARKUP),
    ]:
        await ada.go(address)
        await ada.see(expected)
        if name == "replay":
            await ada.page.get_by_role("slider").fill("100000")
        await audit(ada, name)

    for name, buttons, expected in [
        ("ghosts", ["Start"], "of 15:00"),
        ("standings", ["Resign", "Resign"], "Game over"),
        ("friends", ["Done", "Play a friend"], "Have a code?"),
        ("room", ["Open a room"], "1 of 2 seats"),
    ]:
        for label in buttons:
            await ada.press(label)
        await ada.see(expected)
        await audit(ada, name)
    await bob.ask("leave")
    link = await ada.page.get_by_label("The link to this room").input_value()
    await bob.ask("join_room", code=link.rpartition("/")[2])
    await bob.ask("ready")
    await ada.press("Ready")
    await expect(ada.page.locator(".countdown")).to_be_visible()
    await audit(ada, "countdown")


async def test_addresses_can_be_bookmarked_and_back_works(world, visit):
    ada = await visit(world, "rules/eight-off")
    await ada.page.get_by_role("link", name="Boards").click()
    await ada.page.get_by_role("link", name="Streaks").click()
    await ada.page.reload()
    await expect(ada.page.get_by_role("link", name="Streaks")).to_have_attribute("aria-current", "page")
    await ada.page.go_back()
    await ada.page.go_back()
    await ada.see("How to play Eight Off")
    assert await world.query("SELECT * FROM players") == []


async def test_a_name_a_daily_and_a_second_device(world, visit):
    laptop, phone = await visit(world, "account"), await visit(world, "account", PHONE)
    await laptop.page.get_by_label("Your name").fill("Åse")
    await laptop.press("Save")
    await laptop.press("Link a device")
    code = await laptop.page.get_by_label("Your code").text_content()
    await laptop.go("daily")
    await laptop.page.get_by_role("button", name="Play", exact=True).first.click()
    await laptop.see("daily Mar 14")
    await laptop.tap("deal")
    await laptop.client("client.ask({type: 'ping'})")

    await phone.page.get_by_label("A code from elsewhere").fill(code)
    await phone.press("Use it")
    await phone.see("Your daily is live in another tab or device")
    await phone.go()
    await phone.press("Play here")
    await laptop.see("Your daily is live in another tab or device")
    await phone.at_move(1)
    await phone.press("Resign")
    await phone.press("Resign")
    await expect(phone.page.get_by_label("Your result, to share")).to_have_value(
        "kabal Easthaven 2030-03-14 ⬜⬜⬜⬜⬜ 0/52"
    )


async def test_racing_a_bot(world, visit):
    world.bots = "kabal_cli.host.house_bots"
    await world.restart(countdown=0)
    ada = await visit(world)
    await ada.press("Race a bot")
    await ada.press("Easy")
    await expect(ada.page.locator(".lanes .name")).to_have_text("Easy 1bot")
