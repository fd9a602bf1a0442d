"""Being named in the lobby, and signing out, from the full-screen client."""

import asyncio

import pytest

from kabal_cli.storage.accounts import Accounts
from kabal_cli.tui.app import KabalApp
from tests.support.terminal import choose, see
from tests.support.wire import PATIENCE
from tests.support.world import eventually

pytestmark = pytest.mark.settings(no_rate_limits=True)


async def test_the_lobby_names_a_player_while_it_is_open_and_afterwards_only_by_choice(world):
    app = KabalApp(world.url, "ada")

    async def named():
        await world.wait(2)
        return [it["name"] for it in (await world.get("/api/lobby"))[1]["players"]]

    async with app.run_test() as pilot:
        await see(app, "1 online")
        assert await named() == []
        for key, names in (("h", ["ada"]), ("escape", []), ("h", ["ada"])):
            await pilot.press(key)
            async with asyncio.timeout(PATIENCE):
                while await named() != names:
                    pass
        await see(app, "only while you have it open")
        await pilot.press("l")
        await see(app, "whenever you are online")
        await pilot.press("escape")
        await see(app, "Quick match")
        assert [await named(), await named()] == [["ada"], ["ada"]]


async def test_signing_out_asks_first_and_forgets_the_account(world):
    app = KabalApp(world.url, "ada")
    async with app.run_test() as pilot:
        for answer in ("Stay", "Sign out"):
            await see(app, "1 online")
            assert Accounts.load().find(world.url, "ada")
            await pilot.press("f")
            await see(app, "sign out")
            await pilot.press("o")
            await see(app, "no other device and no recovery code")
            await choose(pilot, answer)
        await eventually(lambda: not Accounts.load().find(world.url, "ada"))
    assert await world.query("SELECT digest FROM tokens") == []
