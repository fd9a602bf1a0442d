"""The table itself: how it fits, what it explains, and the ways to play it."""

import re

import pytest
from playwright.async_api import expect

from kabal_engine import Position, play_back
from kabal_engine.card import NAMES, SUITS, suit_of
from kabal_engine.move import FIRST_FREE
from tests.support import wins
from tests.support.browser import PHONE
from tests.support.keys import keys_for_line
from tests.support.page_audit import audit
from tests.support.screens import LEAST_RANK

SCREENS = [(320, 568), (360, 740), (740, 360), (568, 320), (768, 1024), (1440, 900), (2560, 1440)]
# Eight Off's longest column is five dealt cards under a whole suit. Only the size of the pack bounds Easthaven's.
LONG_COLUMNS = [("eight-off", 18), ("easthaven", 26), ("easthaven", 52)]
LENGTHEN = """async (count) => {
  const [{client}, {PACK}] = await Promise.all([import("/js/net/client.js"), import("/js/game/cards.js")]);
  const {run} = client.state, {columns, cells} = run.position.table;
  const long = [...columns[0].filter((card) => !card), ...PACK].slice(0, count);
  const table = {...run.position.table, columns: columns.map((_, at) => at ? [] : long), cells: cells.map(() => null)};
  run.position = {...run.position, table};
}"""
SIGNS = """() => [...document.querySelectorAll(".card > :is(.rank, .suit)")].map((sign) => {
  const {left, right, top, bottom, height} = sign.getBoundingClientRect(), card = sign.parentElement;
  const felt = document.querySelector(".felt").getBoundingClientRect(), whole = card.getBoundingClientRect();
  const corners = [left + 1, right - 1].flatMap((x) => [top + 1, bottom - 1].map((y) => [x, y]));
  const inSight = corners.every((point) => document.elementFromPoint(...point) === card);
  return {card: card.dataset.card, height, inSight, onFelt: whole.bottom <= felt.bottom && whole.right <= felt.right};
})"""
COVERED = """(all) => all.filter((it) => {
  const {left, right, top, bottom, width} = it.getBoundingClientRect();
  const points = [[left + 5, top + 5], [right - 5, bottom - 5]];
  return width && !points.every((point) => it.contains(document.elementFromPoint(...point)));
}).map((it) => it.textContent)"""
LISTEN = """window.notes = [];
OscillatorNode.prototype.start = function () { notes.push(this.frequency.value); };
OscillatorNode.prototype.stop = () => {};"""


async def marked(visitor, kind):
    script = "(all) => all.map((it) => it.dataset.card ?? it.dataset.pile)"
    return set(await visitor.page.locator(f".table .{kind}").evaluate_all(script))


async def left_of(visitor, selector):
    return (await visitor.page.locator(selector).bounding_box())["x"]


@pytest.mark.parametrize(("game", "length"), LONG_COLUMNS)
async def test_a_long_column_can_be_read_on_every_screen_with_a_message_showing(world, visit, game, length):
    ada = await visit(world, f"practice/{game}/1")
    await ada.see("#1")
    await ada.press("Quick match")
    await ada.see("Looking for a rival")
    await ada.page.evaluate(LENGTHEN, length)
    await expect(ada.page.locator("[data-card]")).to_have_count(length - 2 * (game == "easthaven"))
    for width, height in SCREENS:
        await ada.page.set_viewport_size({"width": width, "height": height})
        await ada.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        signs = await ada.page.evaluate(SIGNS)
        assert [it for it in signs if not (it["inSight"] and it["onFelt"] and it["height"] >= LEAST_RANK)] == [], width
        scrolls = (
            "({scrollHeight, clientHeight, scrollWidth}) => scrollHeight > clientHeight || scrollWidth > innerWidth"
        )
        assert not await ada.page.locator("main").evaluate(scrolls), width


async def test_cards_that_lie_abreast_are_tapped_and_dragged_one_by_one(world, visit):
    ada = await visit(world, "practice/easthaven/1", {"viewport": {"width": 320, "height": 568}})
    await ada.see("#1")
    await ada.page.evaluate(LENGTHEN, 52)
    await expect(ada.page.locator("[data-card]")).to_have_count(50)
    await ada.tap("2C")
    assert "2C" in await marked(ada, "refused") and "AS" not in await marked(ada, "refused")
    last = await ada.page.locator("[data-card]").evaluate_all(
        "(all) => all.sort((one, other) => one.style.zIndex - other.style.zIndex).at(-1).dataset.card"
    )
    own, next_column = [await ada.corner_of(it) for it in (f'[data-card="{last}"]', '[data-pile="column2"]')]
    for x in (own[0] + 40, next_column[0]):
        await ada.page.mouse.move(*own)
        await ada.page.mouse.down()
        await ada.page.mouse.move(x, own[1])
        assert await marked(ada, "target") == ({"column2"} if x == next_column[0] else set())
        await ada.page.mouse.move(*own)
        await ada.page.mouse.up()


@pytest.mark.parametrize("language", ["en", "nb"])
async def test_every_button_beside_the_first_table_is_in_reach_on_every_screen(world, visit, language):
    ada = await visit(world, "rules")
    await ada.page.evaluate("(code) => localStorage['kabal.language'] = JSON.stringify(code)", language)
    await ada.go()
    await ada.page.reload()
    await expect(ada.page.locator(".banner a")).to_be_visible()
    for width, height in SCREENS:
        await ada.page.set_viewport_size({"width": width, "height": height})
        assert (
            await ada.page.locator(":is(.banner, .tools, .starters) :is(a, button, select)").evaluate_all(COVERED) == []
        ), width


async def test_the_cards_spread_down_an_upright_phone(world, visit):
    ada = await visit(world, "practice/easthaven/5", {**PHONE, "viewport": {"width": 360, "height": 740}})
    await ada.see("#5")
    for deals, share in (("", 0.5), ("   ", 0.85)):
        await ada.type_keys(deals)
        await ada.at_move(len(deals))
        felt, column = [await ada.page.locator(it).bounding_box() for it in (".felt", '[data-pile="column1"]')]
        assert column["y"] + column["height"] - felt["y"] > share * felt["height"]


async def test_a_refused_move_is_explained_and_its_cause_is_pointed_out(world, visit):
    ada = await visit(world, "practice/eight-off/1")
    await ada.see("#1")
    for slip, sentence, refused, causes in [
        (lambda: ada.type_keys("12"), "That takes the seven of spades.", {"6D"}, {"8S"}),
        (lambda: ada.type_keys("1 "), "It takes the ace of diamonds next.", {"6D"}, {"foundationD", "AD"}),
        (lambda: ada.type_keys("1a"), "That cell is not free.", {"6D"}, {"6S"}),
        (lambda: ada.tap("4C"), "The three of spades is in the way.", {"4C", "3S", "6D"}, {"3S"}),
    ]:
        await slip()
        await expect(ada.page.locator(".messages")).to_contain_text(sentence)
        assert (await marked(ada, "refused"), await marked(ada, "cause")) == (refused, causes)
    await ada.tap("TC")
    await ada.at_move(1)
    await expect(ada.page.locator(".messages")).to_have_text("")
    assert await marked(ada, "cause") == set()


async def test_keys_can_be_rebound_and_the_table_mirrored_and_both_are_remembered(world, visit):
    ada = await visit(world, "practice/easthaven/5")
    await ada.see("#5")
    await ada.press("Settings")
    for label in ("Left-handed layout", "Four-colour pack"):
        await ada.page.get_by_label(label).check()
    await audit(ada, "settings")
    await ada.press("Change the keys")
    await ada.press("Deal: space")
    await ada.page.keyboard.press("F2")
    await ada.see("That key cannot be used")
    await ada.type_keys("z")
    await ada.see("Deal is now z. Undo is now space.")
    await ada.press("Undo: space")
    await ada.type_keys(";")
    await audit(ada, "keys")
    await ada.page.reload()
    await ada.see("#5")
    assert await left_of(ada, '[data-pile="stock"]') > await left_of(ada, '[data-pile="foundationS"]')
    assert await left_of(ada, ".tools") < await left_of(ada, ".felt")
    await ada.type_keys("zz ;")
    await ada.page.keyboard.press("Control+z")
    await ada.at_move(4)
    assert await ada.client("client.state.run.position.table.stock") == 31

    for damaged in ('{"z": " "}', '"z"', "[1]", "7", '{"z": null}'):
        await ada.page.evaluate("(text) => localStorage['kabal.keys'] = text", damaged)
        await ada.type_keys(" z")
    await ada.at_move(14)
    assert await ada.client("client.state.run.position.table.stock") == 31


@pytest.mark.chromium_only("long, and a shorter test presses the piles in Firefox")
@pytest.mark.parametrize("game", ["easthaven", "eight-off-easy"])
async def test_a_whole_game_is_won_by_the_names_of_buttons_alone(world, visit, game):
    record = wins.numbered(game)
    ada = await visit(world, f"practice/{game}/{record.deal}")
    await ada.see(f"#{record.deal}")
    words = await ada.page.evaluate(
        "import('/js/game/cards.js').then((it) => Object.fromEntries(it.PACK.map((card) => [card, it.inWords(card)])))"
    )

    async def activate(name):
        """As a screen reader does: a press on the button itself, whatever is drawn over it."""
        await ada.page.get_by_role("button", name=re.compile(name)).evaluate(
            """(button) => ["pointerdown", "pointerup", "click"].forEach((type) => {
              const {x, y} = button.getBoundingClientRect();
              button.dispatchEvent(new PointerEvent(type, {bubbles: true, detail: 1, clientX: x + 9, clientY: y + 9}));
            })"""
        )

    positions = play_back(Position.start(record.game, record.deal), record.moves).positions
    for seq, (position, move) in enumerate(zip(positions, record.moves, strict=False), 1):
        if move.kind == "deal":
            await activate("^Stock")
        else:
            card = words[NAMES[move.card]]
            await activate(f": .*{card}")
            place = position.table.cells.index(255) if move.kind == "cell" and move.place == FIRST_FREE else move.place
            suit = words["A" + SUITS[suit_of(move.card)]].split()[-1]
            await activate(
                f"^Foundation of {suit}" if move.kind == "foundation" else f"^{move.kind.title()} {place + 1}:"
            )
            if await ada.page.locator(".banner button").count():
                await activate(f"^From the {card}")
        await ada.at_move(seq)
    await expect(ada.page.get_by_role("region", name="The contest")).to_contain_text("Solved")


async def test_arrows_go_from_pile_to_pile_and_picking_up_is_spoken(world, visit):
    ada = await visit(world, "practice/eight-off/1")
    await ada.see("#1")
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        await ada.page.keyboard.press(key)
    await expect(ada.page.locator("#spoken")).to_contain_text("Picked up eight of spades")
    for key in ("ArrowUp", *["ArrowRight"] * 4, "Enter"):
        await ada.page.keyboard.press(key)
    await expect(ada.page.get_by_role("button", name="Cell 5: eight of spades")).to_be_focused()


@pytest.mark.chromium_only("Firefox is told to reduce motion")
async def test_animations_hold_up_no_input_and_give_way_to_reduced_motion(world, visit):
    record = wins.numbered("eight-off")
    for motion, moves in (("no-preference", True), ("reduce", False)):
        ada = await visit(world, "rules", PHONE, reduced_motion=motion)
        # Time stands still for every animation, so each is still running when the next input comes.
        devtools = await ada.page.context.new_cdp_session(ada.page)
        await devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
        running = "document.querySelector('.table').getAnimations({subtree: true}).length"
        await ada.go(f"practice/eight-off/{record.deal}")
        await ada.see(f"#{record.deal}")
        assert await ada.page.evaluate(running) == 52 * moves
        box = await ada.page.locator('[data-pile="column1"]').bounding_box()
        await ada.page.touchscreen.tap(box["x"] + 9, box["y"] + box["height"] - 9)
        await ada.at_move(1)
        await ada.type_keys("z")
        await ada.type_keys(keys_for_line(Position.start(record.game, record.deal), record.moves))
        await ada.see("Solved")
        circling = "document.getAnimations().filter((it) => it.effect.getKeyframes()[0].rotate).length"
        assert await ada.page.evaluate(circling) == 52 * moves


@pytest.mark.parametrize("sounds", [True, False])
@pytest.mark.chromium_only("it replaces a method of the browser's audio")
async def test_the_countdown_and_a_rivals_finish_are_heard_unless_turned_off(world, visit, sounds):
    (bob,) = await world.players("bob")
    code = (await bob.ask("create_room", game="easthaven"))["code"]
    await bob.ask("ready")
    ada = await visit(world, "account")
    await ada.page.get_by_label("Sounds").set_checked(sounds)
    await ada.page.evaluate(LISTEN)
    await ada.go(f"room/{code}")
    await ada.press("Ready")
    await expect(ada.page.locator(".countdown")).to_be_visible()
    assert bool(await ada.page.evaluate("notes.splice(0).length")) == sounds
    await world.wait(3)
    await ada.at_move(0)
    await ada.page.evaluate("notes.length = 0")
    await bob.ask("resign", run=(await bob.get("run"))["run"])
    await expect(ada.page.locator("#spoken")).to_contain_text("bob is out")
    assert await ada.page.evaluate("notes.length") == sounds


async def test_what_was_said_about_a_game_goes_when_the_player_leaves_it_or_it_ends(world, visit):
    (bob,) = await world.players("bob")
    ada = await visit(world, "practice/eight-off/1")
    await ada.see("#1")
    await ada.page.evaluate("const later = setTimeout; setTimeout = (act, ms) => ms > 1500 ? 0 : later(act, ms); null")
    await ada.tap("4C")
    await ada.see("in the way")
    await ada.go("rules")
    await expect(ada.page.locator("#toast")).to_be_empty()

    await ada.go(f"room/{await world.room(bob, game='easthaven', seats=2)}")
    await expect(ada.page.locator(".score")).to_have_text("Easthaven")
    await bob.ask("ready")
    await ada.press("Ready")
    await world.deal(bob)
    await world.win(bob)
    await ada.see("Someone has won")
    await ada.press("Resign")
    await ada.press("Resign")
    await ada.see("Game over")
    await expect(ada.page.locator("#toast")).to_be_empty()
