"""The lessons, the exercises and the rules page, as a newcomer uses them."""

import re

import pytest
from playwright.async_api import expect

from kabal_engine import GAMES, parse_move
from scripts.exercises import proofs
from tests.support.browser import PHONE
from tests.support.optional import program
from tests.support.page_audit import audit
from tests.support.tables import after

pytestmark = pytest.mark.sqlite_only


@pytest.fixture(scope="module")
def course():
    return proofs.course(program("node"))


async def follow(visitor, label):
    await visitor.lift()
    await visitor.page.get_by_role("link", name=label, exact=True).first.click()


async def take_lesson(visitor, steps):
    for step in steps:
        await expect(visitor.page.locator(".coach")).to_have_text(step["text"])
        if move := step.get("move"):
            await expect(visitor.page.locator(".card.hinted").first).to_have_count(0 if "unaided" in step else 1)
            await visitor.tap(move.partition("-")[0])
        else:
            await visitor.press("Next")
    await visitor.see("Well played!")


async def test_a_first_visit_leads_through_a_lesson_to_a_real_game(world, visit, course):
    ada = await visit(world)
    await follow(ada, "Two-minute lesson")
    await ada.see("step 1 of")
    await audit(ada, "lesson")
    await take_lesson(ada, course["lessons"]["easthaven"])
    await follow(ada, "Play a real game")
    await ada.at_move(0)
    await expect(ada.page.locator(".banner")).to_be_empty()
    assert await ada.page.evaluate("localStorage['kabal.autoplay']") == "false"
    await ada.go("learn")
    await expect(ada.page.get_by_text("You have finished the lesson.")).to_have_count(1)
    await audit(ada, "learn")


async def test_the_invitation_can_be_declined_and_is_not_made_in_a_room(world, visit):
    (bob,) = await world.players("bob")
    code = (await bob.ask("create_room", game="easthaven"))["code"]
    await bob.ask("ready")
    ada = await visit(world, f"room/{code}")
    await ada.press("Ready")
    await expect(ada.page.locator(".countdown")).to_be_visible()
    await world.wait(3)
    await ada.at_move(0)
    await expect(ada.page.locator(".to-lesson")).to_have_count(0)
    cy = await visit(world)
    await cy.press("No thanks")
    await cy.page.reload()
    await cy.at_move(0)
    await expect(cy.page.locator(".to-lesson")).to_have_count(0)


@pytest.mark.chromium_only("it needs a service worker, and Chromium's way to cut the network")
async def test_lessons_are_taken_with_no_network_and_lead_to_offline_practice(world, visit, course):
    ada = await visit(world, "rules", PHONE, autoplay=True)
    ada.url = world.url
    await ada.go()
    await ada.at_move(0)
    await ada.page.evaluate("navigator.serviceWorker.ready.then(() => null)")
    await world.stop()
    await ada.page.context.set_offline(True)
    for game in ("eight-off", "eight-off-easy"):
        await ada.go(f"learn/{game}")
        await ada.page.reload()
        await take_lesson(ada, course["lessons"][game])
    await follow(ada, "Play a real game")
    await ada.see("Offline")
    await ada.see("Eight Off (easy)")
    ada.forgive_network_errors()


async def test_a_lesson_survives_slips_and_is_taken_up_where_it_was_left(world, visit):
    ada = await visit(world, "learn/eight-off")
    await ada.see("step 1 of")
    await ada.type_keys("23")
    await ada.see("The seven of hearts cannot go on the jack of clubs.")
    await ada.tap("JC")
    await ada.see("this step asks for the marked move")
    await ada.type_keys("xzqw")
    await ada.see("step 3 of")
    await ada.type_keys("z")
    await ada.press("Back")
    await ada.see("step 2 of")
    await ada.type_keys("213k")  # Any free cell will do.
    await ada.see("step 4 of")
    await follow(ada, "Skip the lesson")
    await ada.at_move(0)
    await ada.go("learn")
    await follow(ada, "Continue the lesson")
    await ada.see("step 4 of")
    await ada.tap("8H")
    await ada.press("Hint")
    await ada.see("Hint: move the six of hearts to column 3.")
    for damaged in ("7", "[]", '{"eight-off": 5}', '{"eight-off": {"step": 99}}', '{"eight-off": null}'):
        await ada.page.evaluate("(text) => localStorage['kabal.learning'] = text", damaged)
        await ada.page.reload()
        await ada.see("step 1 of")
    await ada.go("learn/eight-off/no-such-exercise")
    await ada.see("There is no such page.")


@pytest.mark.parametrize("game", ["easthaven", "eight-off"])
async def test_each_exercise_explains_its_tempting_move_and_accepts_its_solution(world, visit, course, game):
    own = [it for it in course["exercises"] if it["game"] == game]
    ada = await visit(world, f"learn/{game}/{own[0]['id']}", autoplay=True)
    for exercise in own:
        await ada.see(exercise["task"])
        now = proofs.laid(game, exercise["table"])
        await ada.drag(now, parse_move(exercise["tempting"]))
        await ada.see(exercise["regret"])
        await ada.press("Try again")
        for move in exercise["solution"]:
            await ada.see(exercise["task"])
            await ada.drag(now, parse_move(move))
            now = after(now, move)
        await ada.see(exercise["moral"])
        await follow(ada, "More lessons" if exercise is own[-1] else "Next")
    await expect(ada.page.get_by_role("img", name="Done")).to_have_count(len(own))


async def test_an_exercise_counts_its_moves_and_a_hint_leads_back_to_the_solution(world, visit):
    ada = await visit(world, "learn/eight-off/no-king")
    await ada.see("You have 2 moves.")
    await ada.tap("QD")
    await ada.see("You have 1 move.")
    await ada.type_keys("z")
    await ada.see("You have 2 moves.")
    await ada.tap("QD")
    await ada.tap("JS")
    await ada.see("nowhere to go")
    await ada.tap("3S")
    await ada.tap("8S")
    await ada.tap("7S")
    await ada.see("Out of moves")
    await audit(ada, "exercise")
    await ada.press("Hint")
    await ada.see("Hint: move the jack of spades to a free cell.")
    await ada.see("You have 2 moves.")


async def test_the_rules_have_pictures_and_come_in_norwegian_too(world, visit):
    ada = await visit(world, "rules")
    for game in GAMES.values():
        await ada.go(f"rules/{game.id}")
        await ada.see(f"How to play {game.title}")
        await ada.see(game.advice[0])
        await expect(ada.page.locator(".diagram:has(.card)")).to_have_count(6)
        await expect(ada.page.locator(".opening [data-card]")).to_have_count(52 if game.cells else 7)
    await audit(ada, "rules")
    await ada.page.evaluate("""localStorage["kabal.language"] = '"nb"'""")
    await ada.page.reload()
    await ada.see("Slik spiller du")
    assert re.findall(r"\b(?:the|you|and|card)\b", await ada.page.locator("main").inner_text()) == []
