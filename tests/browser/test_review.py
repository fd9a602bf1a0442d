"""The review, from a result to playing on."""

from unittest.mock import Mock

import pytest
from playwright.async_api import expect

from kabal_engine import Refusal
from kabal_protocol.review import Review
from kabal_server.review import reviews
from tests.support.browser import DESKTOP, PHONE
from tests.support.page_audit import audit
from tests.support.tour_review import LOST_GAME, reviewed

LOCAL = f"review/{LOST_GAME['game']}/{LOST_GAME['deal']}?moves={LOST_GAME['moves'].replace(' ', '+')}"
MARKUP = "<b>x</b><script>"


def address_of(player):
    return f"review/{player.run['contest']}/{player.run['run']}"


async def test_it_shows_the_losing_move_and_the_win_and_lets_the_player_finish_it(world, visit):
    ada = await visit(world, LOCAL, device=PHONE, color_scheme="dark")
    await ada.see("Move 20 lost the game")
    await ada.see("Played: K♦")
    await expect(ada.page.locator(".arrows .losing, .arrows .better")).to_have_count(2)
    await audit(ada, "review")
    await ada.press("Next move")
    await expect(ada.page.locator(".where")).to_have_text("After move 20 of 20 Cannot be won")
    await ada.press("Go to move 20")
    await ada.press("Show the win")
    await ada.see("The winning line, move 1 of")

    await ada.press("Play on from here")
    await ada.see("Playing on, for no rank")
    moves = ada.page.locator(".score .figures b").first
    await expect(moves).to_have_text("20")
    await audit(ada, "review-play-on")
    await ada.press("Undo")
    await expect(moves).to_have_text("21")
    await ada.page.reload()
    await expect(moves).to_have_text("21")
    assert await ada.page.evaluate("Object.keys(localStorage).filter((it) => it.includes('offline'))") == []
    await ada.page.go_back()
    await expect(ada.page.locator(".where")).to_have_text("After move 19 of 20 Winnable")


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
async def test_a_race_opens_by_itself_and_compares_the_time_with_the_rival(world, visit, device):
    mark, bob = await world.players(MARKUP, "bob")
    await world.race(mark, bob)
    line = world.winning_line(mark)
    await world.wait(20)
    await mark.play([line[0], "undo", *line[:-20]])
    await mark.resign()
    ada = await visit(world, address_of(mark), device=device)
    await ada.see("Its review opens when the last has finished")
    await audit(ada, "review-closed")
    await world.win(bob, after=30)
    await ada.see("It could still be won")
    await expect(ada.page.get_by_role("row").nth(1)).to_have_text("1–130:200:50-30s")
    await expect(ada.page.get_by_role("columnheader", name=MARKUP)).to_be_attached()
    await ada.see("Moves that were taken back cost 20s.")
    await audit(ada, "review-race")
    await ada.page.get_by_role("button", name="Move 1:").click()
    await ada.page.keyboard.press("ArrowRight")
    await ada.see("Played: Undo")
    ada.forgive_network_errors()


@pytest.mark.chromium_only
async def test_a_daily_says_when_it_opens_in_the_players_own_time(world, visit):
    bob = await world.player("bob")
    await bob.ask("daily", game="easthaven")
    await bob.resign()
    ada = await visit(world, address_of(bob), timezone_id="Europe/Oslo")
    await expect(ada.page.locator(".opens")).to_contain_text("Friday")
    await expect(ada.page.locator(".opens")).to_contain_text("2:00")
    ada.forgive_network_errors()


async def test_easthaven_tells_a_bad_choice_with_its_numbers(world, visit):
    moves = "QS-4 deal JD-3 5H-7 4C-7 deal"
    review = await reviewed(world, await world.player("bob"), game="easthaven", deal=5002, moves=moves)
    ada = await visit(world, f"review/easthaven/5002?moves={moves.replace(' ', '+')}", device=PHONE)
    await ada.see("A bad choice at move 6")
    odds = review["turns"][0]["odds"]
    await expect(ada.page.locator(".odds .count")).to_have_text(
        [f"{odds[side]} of {odds['shuffles']}" for side in ("played", "better")]
    )
    await audit(ada, "review-odds")


async def test_when_the_solver_fails_the_moves_can_be_seen_and_the_solver_asked_again(world, visit, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(reviews.Reviews, "review", Mock(side_effect=Refusal.of("unavailable.review")))
        ada = await visit(world, LOCAL)
        await ada.see("solver stopped")
    await ada.press("Previous move")
    await ada.press("Previous move")
    await ada.press("Try again")
    await ada.see("Move 20 lost the game")
    await ada.see("After move 18 of 20")
    for address, expected in [
        ("review/eight-off/1?moves=<b>", "no such page"),
        ("review/x/y", "No run has the id"),
        ("review/eight-off/0", "no such page"),
    ]:
        await ada.go(address)
        await ada.see(expected)
    ada.forgive_network_errors()


async def test_a_ghost_race_is_compared_with_its_ghost(world, visit):
    di, ed, flo = await world.players("di", "ed", "flo")
    await world.duel(di, ed)
    await world.win(di)
    await ed.resign()
    await flo.ask("race_ghost", game="eight-off")
    await world.win(flo, after=130)
    ada = await visit(world, address_of(flo))
    await ada.see(f"Won in {flo.seq} moves")
    await expect(ada.page.get_by_role("row").nth(1)).to_have_text("1–132:101:40+30s")


@pytest.mark.parametrize("address", ["practice/eight-off/5004", "offline"])
async def test_it_is_one_tap_from_a_result(world, visit, address):
    ada = await visit(world, "rules", device=PHONE)
    await ada.page.evaluate("""localStorage['kabal.offline'] = '{"game": "eight-off", "deal": 5004, "moves": []}'""")
    await ada.go(address)
    await ada.at_move(0)
    await ada.tap("5D")
    await ada.at_move(1)
    await ada.press("Resign")
    await ada.press("Resign")
    await ada.lift()
    await ada.page.get_by_role("link", name="Review", exact=True).click()
    await ada.see("It could still be won")
    await ada.see("After move 1 of 1")


async def test_a_racer_goes_to_the_review_and_back_to_the_result(world, visit):
    bob = await world.player("bob")
    code = (await bob.ask("create_room", game="eight-off", deal=5004))["code"]
    await bob.ask("ready")
    ada = await visit(world, f"room/{code}", device=PHONE)
    await ada.press("Ready")
    await world.deal(bob)
    await bob.resign()
    await ada.at_move(0)
    await ada.tap("5D")
    await ada.at_move(1)
    await ada.press("Resign")
    await ada.press("Resign")
    await ada.lift()
    await ada.page.get_by_role("link", name="Review", exact=True).last.click()
    await ada.see("After move 1 of 1 Winnable")
    await ada.lift()
    await ada.page.get_by_role("link", name="Back to the table").click()
    await expect(ada.page.get_by_role("button", name="Rematch")).to_be_visible()


async def test_where_the_solver_cannot_tell_no_move_is_blamed(world, visit, monkeypatch):
    spans = [(0, 9, "winnable"), (10, 15, "unknown"), (16, 20, "lost")]
    unsure = Review(
        status="ready",
        stretches=[{"first": first, "last": last, "verdict": verdict} for first, last, verdict in spans],
        turns=[{"move": 10, "taken_back": False, "better": ["KD-c"], "odds": None}],
    )
    monkeypatch.setattr(reviews.Reviews, "review", lambda *_: unsure)
    ada = await visit(world, LOCAL, device=PHONE)
    await ada.see("The last known win was before move 10")
    await expect(ada.page.locator(".arrows .losing")).to_have_count(0)
    await ada.press("Next move")
    await expect(ada.page.locator(".where")).to_have_text("After move 10 of 20 The solver cannot tell")
    await audit(ada, "review-unknown")
