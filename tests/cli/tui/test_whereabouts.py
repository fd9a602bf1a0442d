"""A second terminal only looks, and a restart loses neither moves nor a result."""

import pytest

from kabal_cli.play.sign_in import signed_in
from kabal_cli.tui.app import KabalApp
from kabal_engine import DEAL, UNDO, Refusal
from tests.support.balancer import Balancer
from tests.support.terminal import YES, choose, see
from tests.support.world import eventually


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("KABAL_HOME", str(tmp_path / "home"))


async def test_moves_made_offline_are_sent_by_the_next_command(world):
    async with Balancer([world.settings["port"]]) as link:
        async with signed_in(link.url, "ada") as ada:
            run = await ada.practice("easthaven", 1)
            link.drop_chance = 1
            for move in [DEAL, UNDO] * 4:
                run.play(move)
            await eventually(lambda: ada.state.connection == "reconnecting")
        link.drop_chance = 0
        async with signed_in(link.url, "ada") as ada:
            run = await ada.resumed()
            await ada.answered(run)
            assert [it.move for it in run.moves] == ["deal", "undo"] * 4


async def test_the_home_screen_asks_before_it_takes_a_daily_from_another_terminal(world):
    async with signed_in(world.url, "ada") as first:
        run = await first.daily("easthaven")
        app = KabalApp(world.url, "ada")
        async with app.run_test() as pilot:
            await see(app, "Your daily is live")
            await first.play(run, "deal")
            await first.answered(run)
            await pilot.press("m")
            await see(app, "Play here instead?")
            await pilot.press(*YES)
            await see(app, "Daily 2030-03-14")
            with pytest.raises(Refusal, match="somewhere else"):
                await first.finish(run)

            async with signed_in(world.url, "ada"):
                await see(app, "somewhere else")
                await pilot.press("escape")
                await see(app, "Your daily is live")


async def test_a_racer_who_was_dropped_is_shown_the_result_once(world):
    bob = await world.player("bob")
    async with signed_in(world.url, "ada") as ada:
        await ada.queue("easthaven")
        await bob.ask("queue", game="easthaven")
        await world.deal(bob)
    await eventually(lambda: len(world.node.sessions) == 1)
    await world.wait(61)
    await bob.resign()
    app = KabalApp(world.url, "ada")
    async with app.run_test() as pilot:
        await see(app, "You were away for too long")
        await choose(pilot, "Home")
        await see(app, "Quick match")
    app = KabalApp(world.url, "ada")
    async with app.run_test():
        await see(app, "Dailies of")
        await app.connector.client.until(lambda: app.connector.client.state.caught_up)
        assert app.connector.client.state.phase == "idle"
