"""Finding a game from the full-screen client: the lobby, challenges by name, and a bot or a ghost after a wait."""

import pytest

from kabal_cli.play import rivals
from kabal_cli.play.intent import ChallengePlayer, Practice, QuickMatch
from kabal_cli.tui.app import KabalApp
from tests.support.terminal import choose, screen_text, see

pytestmark = pytest.mark.settings(no_rate_limits=True)


async def test_the_home_screen_counts_the_lobby_and_leads_to_an_open_room(world):
    bob, cy = await world.players("bob", "cy")
    code = (await bob.ask("create_room", game="eight-off", seats=3, public=True))["code"]
    await cy.ask("queue", game="easthaven")
    app = KabalApp(world.url, "ada")
    async with app.run_test() as pilot:
        await see(app, "3 online, 0 playing, 1 waiting")
        await see(app, "1 open room")
        await pilot.press("h")
        await see(app, "bob's room for Eight Off, 1 of 3 seats")
        await pilot.press("down", "enter")
        await see(app, f"Room {code}")


async def test_a_challenge_is_answered_in_the_middle_of_practice(world):
    bob = await world.client("bob")
    app = KabalApp(world.url, "ada", Practice("eight-off", 1))
    async with app.run_test() as pilot:
        await see(app, "Practice #1")
        offer = await bob.lobby.challenge("ada", "easthaven")
        await see(app, "bob challenges you at Easthaven. Press ! to answer.")
        await pilot.press("!")
        await choose(pilot, "Decline")
        assert (await bob.lobby.answer(offer)).state == "declined"
        await see(app, "Practice #1")

        await bob.lobby.challenge("ada", "easthaven")
        await see(app, "Press ! to answer.")
        await pilot.press("!")
        await choose(pilot, "Accept")
        await see(app, "ada")
        await see(app, "bob is not yet rated. You have not met at this game.")
        await bob.until(lambda: bob.countdown)
        await world.wait(3)
        await see(app, "Stock")


async def test_a_challenger_is_told_of_a_no_and_takes_a_challenge_back_by_leaving(world):
    bob = await world.client("bob")
    app = KabalApp(world.url, "ada", ChallengePlayer("easthaven", "bob"))
    async with app.run_test() as pilot:
        await see(app, "You have challenged bob")
        await bob.lobby.decline((await bob.until(lambda: bob.state.lobby.received))[0].offer)
        await see(app, "bob has declined your challenge.")
        await pilot.press("escape")
        await see(app, "Quick match")
        await pilot.press("c")
        await see(app, "Challenge a player by name")
        await pilot.press("p")
        await see(app, "The player's name")
        await pilot.press(*"bob", "enter")
        await see(app, "You have challenged bob")
        await bob.until(lambda: bob.state.lobby.received)
        await pilot.press("escape")
        await bob.until(lambda: not bob.state.lobby.received)


async def test_after_a_wait_a_past_winners_ghost_is_offered(world, monkeypatch):
    monkeypatch.setattr(rivals, "PATIENCE_SECONDS", 0)
    bob, cy = await world.players("bob", "cy")
    await world.duel(bob, cy)
    await world.win(bob)
    await cy.resign()
    app = KabalApp(world.url, "ada", QuickMatch("eight-off"))
    async with app.run_test() as pilot:
        await see(app, "g: race the ghost of bob's win in 1:40")
        assert "race a bot" not in screen_text(app)
        await pilot.press("g")
        await see(app, "Ghost race")
        assert not app.connector.client.state.queued
