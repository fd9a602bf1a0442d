"""One slip at the table destroys nothing."""

import pytest
from playwright.async_api import expect

from kabal_engine import GAMES, Position, legal_moves, safe_move
from tests.support.browser import PHONE


async def under_way(visit, world, **options):
    """Easthaven deal 5, with one move made."""
    ada = await visit(world, "practice/easthaven/5", **options)
    await ada.see("#5")
    await ada.type_keys(" ")
    await ada.at_move(1)
    return ada


async def still_at(ada, seq):
    await ada.client("client.ask({type: 'ping'})")
    await ada.see("#5")
    await ada.at_move(seq)


async def send_key(visitor, key, code, **modifiers):
    """As a keyboard with another layout, or with Caps Lock on, reports it."""
    await visitor.page.locator("main").dispatch_event("keydown", {"key": key, "code": code, **modifiers})


async def test_space_deals_whichever_button_was_last_pressed(world, visit):
    ada = await visit(world, "practice/easthaven/5")
    await ada.see("#5")
    await ada.press("New deal")
    await expect(ada.page.locator(".score h1")).not_to_contain_text("#5")
    run = await ada.client("client.state.run.state.run")
    await ada.type_keys(" ")
    await ada.at_move(1)
    await ada.press("Undo")
    await ada.press("Resign")
    await ada.press("Play on")
    await ada.type_keys(" ")
    await ada.at_move(3)
    assert await ada.client("[client.state.run.state.run, client.state.run.position.table.stock]") == [run, 24]


async def test_a_letter_does_not_choose_from_the_list_of_games(world, visit):
    ada = await under_way(visit, world)
    await ada.page.get_by_label("Game").focus()
    await ada.type_keys("e")
    await expect(ada.page.get_by_label("Game")).to_have_value("easthaven")
    await expect(ada.page.get_by_role("dialog")).to_have_count(0)


async def test_whatever_would_end_the_game_asks_first(world, visit):
    ada = await under_way(visit, world)
    for slip in (
        lambda: ada.press("New deal"),
        lambda: ada.press("Restart"),
        lambda: ada.type_keys("Z"),
        lambda: ada.type_keys("x"),
        lambda: ada.page.get_by_label("Game").select_option("eight-off"),
        lambda: ada.go("practice/easthaven/6"),
    ):
        await slip()
        await expect(ada.page.get_by_role("button", name="Play on")).to_be_focused()
        await ada.type_keys(" ")
        await expect(ada.page.get_by_role("dialog")).to_have_count(0)
        await still_at(ada, 1)
    await expect(ada.page.get_by_label("Game")).to_have_value("easthaven")
    await ada.press("Restart")
    await ada.press("Restart")
    await ada.at_move(2)
    assert await ada.client("client.state.run.position.table.stock") == 31


async def test_back_does_not_follow_an_earlier_link_again(world, visit):
    ada = await visit(world, "practice/eight-off/1")
    await ada.see("#1")
    await ada.go("practice/easthaven/5")
    await ada.see("#5")
    await ada.type_keys(" ")
    await ada.page.evaluate("history.back()")
    await still_at(ada, 1)
    await expect(ada.page.get_by_role("dialog")).to_have_count(0)


async def test_keys_go_by_their_place_and_caps_lock_changes_nothing(world, visit):
    ada = await under_way(visit, world)
    await send_key(ada, "Z", "KeyZ")
    await ada.at_move(2)
    await ada.type_keys(" ")
    await send_key(ada, "я", "KeyZ", ctrlKey=True)
    await ada.at_move(4)
    assert await ada.client("client.state.run.position.table.stock") == 31

    await ada.go("practice/eight-off/1")
    await ada.see("#1")
    for key, code in [("ш", "KeyI"), ("&", "Digit1"), ("с", "KeyC")]:
        await send_key(ada, key, code)
    await ada.at_move(2)
    await ada.client("client.ask({type: 'ping'})")
    assert await ada.client("client.state.run.moves.map((it) => it.move)") == ["TC-c", "6D-c"]


async def test_a_double_click_acts_once_except_on_undo(world, visit):
    ada = await under_way(visit, world)
    await ada.page.mouse.dblclick(*await ada.corner_of('[data-pile="stock"]'))
    await still_at(ada, 2)
    await ada.page.get_by_role("button", name="Undo").dblclick()
    await still_at(ada, 4)
    await ada.page.get_by_role("button", name="Resign").dblclick()
    await expect(ada.page.get_by_role("dialog")).to_have_count(1)


def deal_with_an_ace_next():
    """An Eight Off deal where nothing is safe at first, and an ace is after a card has gone to a cell."""
    for deal in range(1, 100):
        start = Position.start(GAMES["eight-off"], deal)
        for move in legal_moves(start):
            if not safe_move(start) and move.kind == "cell" and (ace := safe_move(start.after(move))):
                return deal, start, move, str(ace)[:2]
    raise AssertionError


async def test_undo_takes_the_automatic_moves_back_too_and_a_tap_leaves_a_foundation_alone(world, visit):
    deal, start, move, ace = deal_with_an_ace_next()
    ada = await visit(world, f"practice/eight-off/{deal}", autoplay=True)
    await ada.see(f"#{deal}")
    await ada.drag(start, move)
    made = await ada.client("client.state.run.seq")
    assert made > 1
    await ada.tap(ace)
    await ada.at_move(made)
    await ada.press("Undo")
    await ada.client("client.ask({type: 'ping'})")
    await ada.page.reload()
    await ada.at_move(2 * made)
    assert await ada.client("client.state.run.position.before") is None


async def test_a_new_deal_asked_for_offline_is_refused_and_never_comes(world, visit):
    ada = await visit(world, "practice/easthaven/5")
    await ada.see("#5")
    await world.stop()
    await ada.see("Reconnecting")
    await ada.press("New deal")
    await ada.see("There is no connection")
    await ada.type_keys(" ")
    await world.start()
    await still_at(ada, 1)
    ada.forgive_network_errors()


async def test_a_redraw_does_not_swallow_a_press(world, visit):
    ada = await visit(world, "rules")
    await ada.see("How to play")
    await ada.page.evaluate("""async () => {
      const {button, html, update} = await import("/js/ui/dom.js");
      const box = document.querySelector("h1").appendChild(html("div"));
      let lines = 0;
      window.redraw = () => update(box, [...Array(3 * lines++)].map(() => html("p", {}, "more")),
        button("Done", () => { window.pressed = true; }));
      redraw();
    }""")
    await ada.page.get_by_role("button", name="Done").hover()
    await ada.page.mouse.down()
    await ada.page.evaluate("redraw()")
    await ada.page.mouse.up()
    await expect(ada.page.locator("h1 p")).to_have_count(3)
    assert await ada.page.evaluate("window.pressed")


async def test_a_page_that_is_opened_afresh_does_not_swallow_a_press(world, visit):
    ada = await visit(world, "rules")
    await ada.see("How to play")
    await ada.page.evaluate("""async () => {
      const {button} = await import("/js/ui/dom.js");
      const {drawAgain} = await import("/js/pages/frame.js");
      document.querySelector("h1").append(button("Done", () => { window.pressed = true; }));
      window.redraw = drawAgain;
    }""")
    await ada.page.get_by_role("button", name="Done").hover()
    await ada.page.mouse.down()
    await ada.page.evaluate("redraw()")
    await ada.page.wait_for_function("() => document.title !== 'kabal'")
    await ada.page.mouse.up()
    await expect(ada.page.get_by_role("button", name="Done")).to_have_count(0)
    assert await ada.page.evaluate("window.pressed")
    await expect(ada.page.locator("main")).to_be_focused()


async def test_a_dialog_can_be_cancelled_and_shows_its_own_errors(world, visit):
    ada = await visit(world, device=PHONE)
    await ada.at_move(0)
    await ada.press("Play a friend")
    await world.stop()
    await ada.see("Reconnecting")
    await ada.page.locator("dialog .primary").click()
    await expect(ada.page.get_by_role("dialog")).to_contain_text("There is no connection")
    await ada.press("Cancel")
    await expect(ada.page.get_by_role("dialog")).to_have_count(0)
    ada.forgive_network_errors()


@pytest.mark.parametrize("beneath", [["a", {"href": "#/rules"}], ["input", {"type": "checkbox"}]])
async def test_a_double_click_on_a_dialogs_button_does_not_reach_what_lies_beneath(world, visit, beneath):
    ada = await visit(world)
    await ada.at_move(0)
    await ada.press("Race a bot")
    await ada.page.evaluate(
        """([tag, properties]) => {
          window.beneath = document.body.appendChild(Object.assign(document.createElement(tag), properties));
          Object.assign(beneath.style, {position: "fixed", inset: 0, width: "100vw", height: "100vh", zIndex: 99});
        }""",
        beneath,
    )
    await ada.lift()
    await ada.page.get_by_role("button", name="Cancel").dblclick()
    await expect(ada.page.locator("dialog")).to_have_count(0)
    reached = "client.ask({type: 'ping'}).then(() => location.hash === '#/rules' || beneath.checked === true)"
    assert not await ada.client(reached)
    await ada.lift()
    await ada.page.mouse.click(100, 100)
    assert await ada.client(reached)


async def test_what_a_click_changes_is_drawn_although_the_browser_holds_timers_back(world, visit):
    ada = await under_way(visit, world)
    await ada.press("Settings")
    await ada.press("Change the keys")
    await ada.page.evaluate("void (window.setTimeout = () => 0)")
    await ada.press("Undo: z")
    assert await ada.page.get_by_role("button", name="Undo: z").text_content() == "…"
