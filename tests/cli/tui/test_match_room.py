"""After a match, its players have their room back."""

import pytest

from kabal_cli.play.intent import JoinRoom
from kabal_cli.tui.app import KabalApp
from tests.support.terminal import YES, choose, see
from tests.support.world import eventually


@pytest.mark.parametrize("first_to_resign", ["ada", "bob"])
async def test_the_last_result_leads_back_to_the_room(world, tmp_path, monkeypatch, first_to_resign):
    monkeypatch.setenv("KABAL_HOME", str(tmp_path / "home"))
    bob = await world.player("bob")
    code = await world.room(bob, seats=2)
    app = KabalApp(world.url, "ada", JoinRoom(code, play=False))
    async with app.run_test() as pilot:
        await see(app, code)
        offer = await bob.ask("offer_match", best_of=1)
        await app.connector.client.tournaments.join(offer["code"])
        await world.deal(bob)
        await see(app, "/ 15:00")
        await bob.play(world.winning_line(bob)[:-1])
        if first_to_resign == "bob":
            await bob.resign()
        await pilot.press("x", *YES)
        if first_to_resign == "ada":
            await see(app, "Back to the tournament")
            await bob.resign()
        await see(app, "Back to the room")
        await choose(pilot, "Back to the room")
        await see(app, code)
        await eventually(lambda: app.connector.client.state.phase == "room")
        await bob.ask("ready")
        await pilot.press("r")
        await world.deal(bob)
        await see(app, "/ 15:00")
