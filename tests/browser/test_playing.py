import asyncio

import pytest
from playwright.async_api import expect

from kabal_engine import DEAL, GAMES, Position, play_back
from kabal_engine.card import NAMES
from kabal_engine.shortcuts import best_move
from tests.support import wins
from tests.support.browser import PHONE
from tests.support.keys import keys_for_line
from tests.support.processes import messages, read_until


@pytest.mark.chromium_only("long, and shorter tests drag in Firefox")
@pytest.mark.parametrize("game", GAMES)
async def test_a_game_is_won_by_dragging(world, visit, game):
    record = wins.numbered(game)
    ada = await visit(world, f"practice/{game}/{record.deal}")
    await ada.see(f"#{record.deal}")
    for position, move in zip(
        play_back(Position.start(record.game, record.deal), record.moves).positions, record.moves, strict=False
    ):
        await ada.drag(position, move)
    await ada.see(f"with {len(record.moves)} moves")
    await ada.see("The deal was fair")


@pytest.mark.chromium_only("Playwright sends Firefox no touches")
@pytest.mark.parametrize("game", GAMES)
async def test_a_tap_on_a_phone_makes_the_cards_best_move(world, visit, game):
    ada = await visit(world, f"practice/{game}/3", PHONE)
    await ada.see("#3")
    position, made = Position.start(GAMES[game], 3), []
    for turn in range(16):
        exposed = [cards[-1:] for cards in position.table.columns]
        choices = [best_move(position, cards) for cards in exposed[turn % 7 :] + exposed[: turn % 7]]
        move = DEAL if turn % 4 == 3 and position.table.stock else next(filter(None, choices), None)
        if move:
            await ada.tap("deal" if move == DEAL else NAMES[move.card], touch=True)
            position = position.after(move)
            made.append(str(move))
            await ada.at_move(len(made))
    assert len(made) >= 4
    await ada.client("client.ask({type: 'ping'})")
    assert await ada.client("client.state.run.moves.map((it) => it.move)") == made


async def test_a_browser_races_a_terminal_through_a_reload_and_a_restart_to_the_standings(shell, visit):
    server, record = await asyncio.to_thread(shell.serve), wins.numbered("easthaven")
    name = "<img src=x onerror=a()>"
    terminal = shell.start("race", "easthaven", "--create", "--deal", record.deal, "--name", name, "--json")
    code = (await asyncio.to_thread(read_until, terminal, r'"code":"(\w+)"'))[1]
    ada = await visit(server, f"room/{code}")
    await ada.see(name)
    await ada.press("Ready")
    await ada.at_move(0)
    terminal.stdin.write(" ".join(wins.line(record)[:-10]) + "\n")
    terminal.stdin.flush()
    await expect(ada.page.locator(".lanes .count")).to_have_text("42")

    positions = play_back(Position.start(record.game, record.deal), record.moves).positions
    await ada.type_keys(keys_for_line(positions[0], record.moves[:30]))
    await ada.at_move(30)
    await ada.client("client.ask({type: 'ping'})")
    await ada.page.reload()
    await ada.at_move(30)

    server.kill()
    await ada.see("Reconnecting")
    await ada.type_keys(keys_for_line(positions[30], record.moves[30:]))
    await asyncio.to_thread(shell.serve, port=server.port)
    await ada.see(f"with {len(record.moves)} moves")
    ada.forgive_network_errors()
    terminal.stdin.write("resign\n")
    terminal.stdin.close()
    await ada.see("You came first")
    await expect(ada.page.locator(".overlay tbody tr").nth(1)).to_contain_text(f"2{name}42/52")
    assert await ada.page.locator("main img").count() == 0
    (result,) = [it for it in await asyncio.to_thread(messages, terminal) if it["type"] == "result"]
    assert [it["outcome"] for it in result["standings"]] == ["won", "resigned"]


async def test_two_browsers_meet_race_and_rematch_and_see_the_replays(world, visit):
    await world.restart(countdown=0)
    ada, bob = await visit(world, "practice/eight-off", autoplay=True), await visit(world, "practice/eight-off", PHONE)
    for visitor in (ada, bob):
        await visitor.see("practice")
        await visitor.press("Quick match")
    await bob.see("rated race")
    await world.wait(100)
    record = world.dealer.dealt["eight-off"][-1]
    await bob.type_keys(keys_for_line(Position.start(record.game, record.deal), record.moves))
    await bob.see("Won in 1:40.000")
    await ada.press("Resign")
    await ada.press("Resign")
    await bob.see("it matches the server's commitment")
    await expect(bob.page.locator(".own")).to_contain_text("? +")

    await bob.page.get_by_role("link", name="Replay").click()
    await expect(bob.page.locator(".replays figure")).to_have_count(2)
    await bob.page.get_by_role("slider").fill("100000")
    await expect(bob.page.locator(".time")).to_have_text("1:40")
    assert await bob.page.locator(".chart path").count() == 2
    await bob.page.go_back()
    await bob.press("Rematch")
    await ada.press("Accept rematch")
    await bob.at_move(0)
    await expect(bob.page.locator(".score h1 small")).to_have_text("race")


async def test_a_false_seed_is_reported_loudly(world, visit):
    ada = await visit(world)
    await ada.at_move(0)
    other = wins.secret("easthaven")[1].deal
    await world.node.store.write(lambda db: db.run("UPDATE contests SET seed = :seed", seed=other))
    await ada.page.keyboard.press("x")
    await ada.press("Resign")
    await expect(ada.page.get_by_role("alert")).to_contain_text("THE DEAL WAS NOT FAIR")


async def test_piles_are_buttons_for_keyboards_and_screen_readers(world, visit):
    ada = await visit(world, "practice/eight-off/1")
    for pile in ("Column 8: five of hearts", "Cell 5: empty"):
        await ada.page.get_by_role("button", name=pile).press("Enter")
    await expect(ada.page.get_by_role("button", name="Cell 5: ten of clubs")).to_be_visible()
    await expect(ada.page.locator("#spoken")).to_contain_text("ten of clubs moved to cell 5")
    await expect(ada.page.locator("#spoken")).not_to_contain_text("Picked up")
    await ada.type_keys("12")
    await ada.see("The six of diamonds cannot go on the eight of spades.")
    await ada.press("Hint")
    await expect(ada.page.locator(".card.hinted").first).to_be_visible()
