"""In the terminal too, a command happens when it is given or never, and no news is lost by leaving early."""

import pytest

from kabal_cli.play.intent import Daily, JoinRoom, Practice, QuickMatch
from kabal_cli.play.sign_in import signed_in
from kabal_cli.tui.app import KabalApp
from tests.support.balancer import Balancer
from tests.support.terminal import YES, choose, see
from tests.support.world import eventually


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("KABAL_HOME", str(tmp_path / "home"))


@pytest.fixture
async def link(world):
    async with Balancer([world.settings["port"]]) as link:
        yield link


async def test_a_resignation_that_did_not_arrive_never_does(world, link):
    app = KabalApp(link.url, "ada", Practice("easthaven", 5))
    async with app.run_test() as pilot:
        await see(app, "Practice #5")
        client = app.connector.client
        link.go_down()
        await see(app, "Reconnecting")
        await pilot.press("space", "x", *YES)
        await see(app, "There is no connection")
        link.come_back()
        await client.answered(client.run)

        link.flowing.clear()
        await pilot.press("x", *YES)
        link.come_back()
        await see(app, "the server has no record")
        assert await world.query("SELECT outcome FROM runs") == [{"outcome": None}]

        link.losing_answers = True
        await pilot.press("x", *YES)
        await eventually(lambda: not world.node.sessions.count_live_runs())
        link.come_back()
        await see(app, "You resigned")


async def test_a_rematch_asked_for_offline_is_refused_and_the_seat_is_kept(world, link):
    bob = await world.player("bob")
    code = await world.room(bob, seats=2)
    await bob.ask("ready")
    app = KabalApp(link.url, "ada", JoinRoom(code))
    async with app.run_test() as pilot:
        await world.deal(bob)
        await see(app, "/ 15:00")
        await bob.resign()
        await pilot.press("x", *YES)
        await see(app, "The deal was fair")
        link.go_down()
        await eventually(lambda: not app.connector.client.connection.connected)
        await choose(pilot, "Rematch")
        await see(app, "There is no connection")
        link.come_back()
        await eventually(lambda: app.connector.client.connection.connected)
        await pilot.press("escape")
        await see(app, "The deal was fair")
        assert not (await bob.ask("rematch"))["racing"]
        await choose(pilot, "Rematch")
        await world.deal(bob)


async def test_the_home_screen_warns_of_a_race_that_nobody_is_playing(world):
    bob, app = await world.player("bob"), KabalApp(world.url, "ada")
    first = signed_in(world.url, "ada")
    await (await first.__aenter__()).queue("easthaven")
    await bob.ask("queue", game="easthaven")
    await world.deal(bob)
    async with app.run_test() as pilot:
        await see(app, "Your race is live")
        await first.__aexit__(None, None, None)
        await eventually(lambda: len(world.node.sessions) == 1)
        await world.wait(2)
        await world.wait(2)
        await see(app, "Your race is running")
        await pilot.press("m")
        await see(app, "Rated race")


async def test_a_loser_who_went_home_is_told_of_the_rating_change(world):
    bob, app = await world.player("bob"), KabalApp(world.url, "ada", QuickMatch("easthaven"))
    await bob.ask("queue", game="easthaven")
    async with app.run_test(notifications=True) as pilot:
        await world.deal(bob)
        await see(app, "Rated race")
        await pilot.press("x", *YES)
        await see(app, "Still playing")
        await choose(pilot, "Home")
        await see(app, "Quick match")
        await world.win(bob)
        await see(app, "Your Easthaven race has closed")


async def test_a_past_daily_is_headed_by_its_date(world):
    day = (await (await world.player("bob")).ask("daily", game="easthaven"))["date"]
    await world.wait(2 * 86_400)
    await world.wait(60)
    app = KabalApp(world.url, "ada", Daily("easthaven", day))
    async with app.run_test():
        await see(app, f"Daily of {day}")
