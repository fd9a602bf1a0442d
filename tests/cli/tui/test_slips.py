"""No key that plays a card, and no key pressed twice, costs a game or a seat."""

import string

import pytest
from textual.events import Key

from kabal_cli.play.intent import Daily, JoinRoom, NewRoom, Practice, QuickMatch
from kabal_cli.play.offline_game import OfflineGame
from kabal_cli.tui.app import KabalApp
from kabal_cli.tui.screens.standings import Standings
from kabal_client import Client
from kabal_engine import GAMES
from kabal_protocol.parts import Settings
from tests.support.terminal import YES, choose, screen_text, see
from tests.support.world import eventually

PLAY_KEYS = [*string.ascii_lowercase, *"12345678ZYA./", "space", "backspace", "enter"]


async def type_fast(pilot, keys):
    for key in keys:
        pilot.app.post_message(Key(key, key if len(key) == 1 else None))
    await pilot.pause()


async def test_no_play_key_confirms_resigning_the_daily(world):
    app = KabalApp(world.url, "ada", Daily("eight-off"))
    async with app.run_test() as pilot:
        await see(app, "Daily 2030")
        await pilot.press("x")
        await see(app, "your only attempt")
        await type_fast(pilot, PLAY_KEYS)
        await see(app, "x resign")
        await world.idle()
        assert app.connector.client.state.phase == "playing"
        await pilot.press("x", *YES)
        await see(app, "You resigned")


async def test_enter_pressed_twice_does_not_start_the_daily(world):
    app = KabalApp(world.url, "ada")
    async with app.run_test() as pilot:
        await see(app, "Not yet rated")
        await pilot.press("d")
        await see(app, "One attempt each")
        await pilot.press("enter")
        assert "One attempt each" in screen_text(app)


async def test_undo_with_caps_lock_asks_before_it_restarts():
    game = OfflineGame.open(GAMES["eight-off"], 1)
    app = KabalApp("", None, game)
    async with app.run_test() as pilot:
        await see(app, "Deal 1")
        await pilot.press("1", "c", "Z", "Z", "enter")
        assert game.seq == 1
        await pilot.press("Z", *YES)
        assert list(map(str, game.moves)) == ["6D-c", "restart"]


async def test_keys_and_clicks_still_coming_when_the_result_appears_choose_nothing(world):
    bob = await world.player("bob")
    code = await world.room(bob, seats=2, limit_ms=10_000)
    await bob.ask("ready")
    app = KabalApp(world.url, "ada", JoinRoom(code))
    async with app.run_test() as pilot:
        await world.deal(bob)
        await see(app, "x resign")
        await world.wait(11)
        await see(app, "Leave the room")
        app.focused.ignore_clicks(60)
        await type_fast(pilot, [*PLAY_KEYS, "escape", "escape", "enter"])
        await pilot.click(app.focused, offset=(3, 3))
        state = app.connector.client.state
        assert (type(app.screen), state.phase, state.ready) == (Standings, "result", False)
        await world.wait(world.node.settings.room_idle_seconds + 60)
        await see(app, "The room has expired.")
        await choose(pilot, "Leave the room")
        await see(app, "Quick match")


async def test_escape_asks_before_leaving_a_room_and_its_expiry_is_explained(world):
    app = KabalApp(world.url, "ada", NewRoom("eight-off", 2, 1, Settings()))
    async with app.run_test() as pilot:
        await see(app, "Ready: ada")
        await pilot.press("escape")
        await see(app, "its code stops working")
        await pilot.press("escape")
        await see(app, "Ready: ada")
        await world.wait(world.node.settings.room_idle_seconds + 60)
        await see(app, "The room has expired")


async def test_a_practice_game_is_not_replaced_unasked(world):
    app = KabalApp(world.url, "ada", Practice("eight-off", 1))
    async with app.run_test() as pilot:
        await see(app, "Practice #1")
        await pilot.press("1", "c", "escape")
        await eventually(lambda: "Quick match" in screen_text(app) and not app.screen.busy)
        await pilot.press("p")
        await see(app, "A winnable deal")
        await pilot.press("w")
        await see(app, "You have made 1 move at Eight Off")


@pytest.mark.parametrize("keys", ["1cqz", "1сйя", "1ψ;ζ", "1ב/ז", "١ؤضئ", "1ㅊㅂㅋ"])
async def test_the_play_keys_go_by_their_place_on_the_keyboard(keys):
    game = OfflineGame.open(GAMES["eight-off"], 1)
    app = KabalApp("", None, game)
    async with app.run_test() as pilot:
        await see(app, "Deal 1")
        await type_fast(pilot, keys)
        await eventually(lambda: game.seq == 3)
        assert list(map(str, game.moves)) == ["6D-c", "3S-c", "undo"]


async def test_a_name_keeps_its_letters_and_menus_go_by_the_keys_place(world):
    app = KabalApp(world.url, None)
    async with app.run_test() as pilot:
        await see(app, "What shall we call you?")
        await type_fast(pilot, [*"Юля", "enter"])
        await see(app, "Юля")
        await see(app, "Not yet rated")
        await type_fast(pilot, "и")
        await see(app, "Medium")


async def test_escape_that_crosses_a_pairing_does_not_resign_the_race(world, monkeypatch):
    bob, leave = await world.player("bob"), Client.leave

    async def paired_first(client, **options):
        await bob.ask("queue", game="eight-off")
        await world.deal(bob)
        await leave(client, **options)

    monkeypatch.setattr(Client, "leave", paired_first)
    app = KabalApp(world.url, "ada", QuickMatch("eight-off"))
    async with app.run_test() as pilot:
        await see(app, "Waiting for a rival")
        first = app.screen
        await pilot.press("escape")
        await eventually(lambda: app.screen is not first)
        await see(app, "Rated race")
        assert await bob.all("finished") == []
