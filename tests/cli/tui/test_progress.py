"""Grades, personal bests and statistics in the full-screen client."""

import pytest

from kabal_cli.tui.app import KabalApp
from tests.support.terminal import YES, choose, quick_match, see, type_ahead

pytestmark = pytest.mark.settings(no_rate_limits=True)


async def test_practice_and_a_room_ask_for_a_grade(world):
    app = KabalApp(world.url, "ada")
    async with app.run_test() as pilot:
        await see(app, "Dailies of")
        await pilot.press("p")
        await see(app, "A hard deal")
        await pilot.press("h")
        await see(app, "Hard deal")
        await pilot.press("escape")
        await see(app, "Quick match")
        await pilot.press("r")
        await see(app, "Open a room")
        await pilot.press("o")
        await see(app, "Grade: any")
        await pilot.press("h")
        await see(app, "Grade: easy")
        await pilot.press("o")
        await see(app, "Easthaven, easy deal")


async def test_a_first_win_is_a_personal_best_and_shows_in_the_statistics(world):
    async with quick_match(world, "bob") as (app, pilot, bob):
        await world.wait(100)
        type_ahead(app, world.dealer.dealt["eight-off"][-1])
        await see(app, "and so your personal best")
        await bob.resign()
        await see(app, "number 1 of 1 among the fastest wins ever")
        await choose(pilot, "Home")
        await see(app, "Quick match")
        await pilot.press("f")
        await see(app, "Win rate 100%")
        await pilot.press("s")
        await see(app, "Dailies in March 2030")
        await see(app, "100%      1:40.000")


async def test_a_past_daily_is_chosen_from_a_list(world):
    bob = await world.player("bob")
    await bob.ask("daily", game="easthaven")
    await world.wait(2 * 24 * 3600)
    app = KabalApp(world.url, "ada")
    async with app.run_test() as pilot:
        await see(app, "Dailies of 2030-03-16")
        await pilot.press("d")
        await see(app, "A past one")
        await pilot.press("p")
        await choose(pilot, "2030-03-14: not played")
        await see(app, "Stock")
        await pilot.press("x", *YES)
        await see(app, "You resigned")
        assert app.connector.client.state.run.kind == "practice"
