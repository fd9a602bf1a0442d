"""The whole application, driven by Textual's pilot."""

import pytest
from textual.worker import WorkerFailed

from kabal_cli.play.intent import JoinRoom, Practice
from kabal_cli.play.offline_game import OfflineGame
from kabal_cli.tui.app import KabalApp
from kabal_cli.tui.dialogs import Confirmation
from kabal_cli.tui.screens.home import HomeScreen
from kabal_cli.tui.screens.standings import Standings
from kabal_client import Api
from kabal_engine import GAMES
from kabal_engine.card import CARDS
from kabal_engine.rules import CELL, STOCK
from tests.support import wins
from tests.support.later_server import rename_values
from tests.support.terminal import YES, choose, quick_match, screen_text, see, type_ahead
from tests.support.world import eventually


@pytest.mark.parametrize("game", GAMES)
async def test_a_game_is_won_by_keys_alone(world, game):
    record = wins.numbered(game)
    app = KabalApp(world.url, "ada", Practice(game, record.deal))
    async with app.run_test():
        await see(app, f"Practice #{record.deal}")
        type_ahead(app, record)
        await see(app, f"with {len(record.moves)} moves")
        await see(app, "The deal was fair")


async def test_moves_by_mouse():
    game = OfflineGame.open(GAMES["eight-off"], 1)
    app = KabalApp("", None, game)
    async with app.run_test() as pilot:
        await see(app, "Deal 1")
        table_view = app.screen.table_view

        def place(card=None, pile=None):
            return next(
                it.region.offset for it in table_view.laid_out.spots if it.card == CARDS.get(card) or it.pile == pile
            )

        await pilot.click(table_view, place("TC"))
        for card, target in (("7D", place(pile=CELL + 7)), ("8C", place(pile=0))):
            await pilot.mouse_down(table_view, place(card))
            await pilot.hover(table_view, target)
            await pilot.mouse_up(table_view, target)
        assert list(map(str, game.moves)) == ["TC-c", "7D-c8"]
        await see(app, "8C cannot go on column 1")


async def test_an_offline_game_has_hints_and_is_still_there_after_quitting():
    app = KabalApp("", None, OfflineGame.open(GAMES["easthaven"], 12))
    async with app.run_test() as pilot:
        await see(app, "Deal 12")
        await pilot.click(
            app.screen.table_view,
            next(it.region.offset for it in app.screen.table_view.laid_out.spots if it.pile == STOCK),
        )
        await pilot.press("/")
        await see(app, "Try ")
        await pilot.press("?")
        await see(app, "pick up a foundation")
        await pilot.press("escape", "x")
        await see(app, "Resign this game?")
        await pilot.press("enter")
        await pilot.resize_terminal(140, 45)
        await pilot.press("space", "ctrl+c")
    again = OfflineGame.open(GAMES["easthaven"], None)
    assert (again.deal, again.seq) == (12, 2)


async def test_a_rated_race_through_a_restart_to_the_standings_the_replay_and_a_rematch(world):
    async with quick_match(world, "[red]bob[/]") as (app, pilot, before_restart):
        await world.stop()
        await see(app, "Reconnecting")
        await pilot.press("1", "c", "z")
        await world.start()
        await see(app, "Connected")
        rival = await world.back(before_restart)
        await rival.get("run")
        await world.wait(100)
        type_ahead(app, wins.secret("eight-off")[0])
        await see(app, "Still playing: [red]bob[/] 0")
        await rival.resign()
        await see(app, "? (+")
        assert "Ready for a rematch" not in screen_text(app)

        await choose(pilot, "Replay and review")
        await see(app, "Solver: ")
        await pilot.press("right", "right", "right", "left")
        await see(app, "Move 2 of")
        await pilot.press("end", "r")
        await see(app, "Longest pauses")
        await pilot.press("escape", "escape")
        await rival.ask("rematch")
        await see(app, "Ready for a rematch: [red]bob[/]")
        await choose(pilot, "Rematch")
        await world.deal(rival)
        await see(app, "0:00 / 15:00")


async def test_the_first_start_asks_only_for_a_name_and_every_entry_opens(world):
    ada, bob = await world.players("taken", "bob")
    await world.duel(ada, bob, game="easthaven")
    await world.win(ada)
    app = KabalApp(world.url, None)
    async with app.run_test() as pilot:
        await see(app, "What shall we call you?")
        await pilot.press(*"taken", "enter")
        await see(app, "is taken")
        await pilot.press(*"cy", "enter")
        await see(app, "Not yet rated")
        for steps in [
            [("l", "1:40.000"), ("enter", "taken, here since"), ("escape", "fastest"), ("right", "of the week")],
            [("f", "No runs yet")],
            [("w", "taken 52"), ("enter", "Under way"), ("escape", "Races under way")],
            [("u", "31 cards")],
            [("b", "Medium"), ("e", "no bots")],
            [("r", "Join one"), ("o", "Seats: 2"), ("u", "no-peek"), ("o", "undo no-peek"), ("escape", "Leave room")],
            [
                ("d", "Dailies of 2030-03-14"),
                ("1", "Daily 2030-03-14"),
                ("x", "Resign"),
                ("down enter", "kabal Easthaven 2030"),
            ],
            [
                ("c", "ghost"),
                ("n", "Minutes"),
                ("o", "Challenge "),
                ("x", "Resign"),
                ("down enter", "kabal challenge --join"),
            ],
            [("s", "[ ] ASCII"), ("s", "[x] ASCII")],
        ]:
            for key, expected in steps:
                await pilot.press(*key.split())
                await see(app, expected)
            way_out = {Confirmation: YES, Standings: ("up", "enter")}
            await pilot.press(*way_out.get(type(app.screen), ["escape"]))
            await eventually(lambda: isinstance(app.screen, HomeScreen) and not app.screen.busy)
        assert screen_text(app).isascii()


async def test_a_wrong_code_is_explained_and_an_absent_server_offers_offline_play(world):
    app = KabalApp(world.url, "ada", JoinRoom("NOPE"))
    async with app.run_test():
        await see(app, "No room has the code 'NOPE'")
    await world.stop()
    app = KabalApp(world.url, None)
    async with app.run_test() as pilot:
        await see(app, "No server answers")
        await pilot.press("o")
        await see(app, "Offline")


async def test_an_absent_server_can_be_started_from_the_app(world, monkeypatch):
    await world.stop()
    monkeypatch.setenv("KABAL_DATA", str(world.settings["data"]))
    app = KabalApp(world.url, "ada")
    async with app.run_test() as pilot:
        await see(app, "No server answers")
        await pilot.press("s")
        await see(app, "Not yet rated")


async def test_a_contest_is_played_whose_kind_room_and_outcomes_are_unknown(world, monkeypatch):
    rename_values(monkeypatch, race="relay", quick="ladder", resigned="forfeited", free="twice")
    async with quick_match(world, "bob") as (app, pilot, rival):
        await pilot.press("escape")
        await see(app, "Leave the table?")
        await pilot.press("enter")
        await rival.resign()
        await see(app, "bob forfeited")
        await pilot.press("x", *YES)
        await see(app, "You forfeited with 0 cards home")
        await choose(pilot, "Home")
        await see(app, "Quick match")


async def test_a_rematch_cannot_be_chosen_once_the_rival_has_left(world):
    async with quick_match(world, "bob") as (app, pilot, rival):
        await rival.ask("leave")
        await pilot.press("x", *YES)
        await see(app, "The others have left.")
        with pytest.raises(AssertionError, match="cannot be chosen"):
            await choose(pilot, "Rematch")
        await choose(pilot, "Home")
        await see(app, "Quick match")
        assert app.connector.client.state.phase == "idle"


async def test_a_fault_in_a_screens_background_work_ends_the_application(world, monkeypatch):
    async def broken(*_):
        raise ZeroDivisionError

    monkeypatch.setattr(Api, "profile", broken)
    app = KabalApp(world.url, "ada")
    with pytest.raises(WorkerFailed, match="ZeroDivisionError"):
        async with app.run_test():
            await eventually(lambda: app.return_code)
