"""A list that does not fit says so, and the rest can be seen."""

from kabal_cli.play.intent import JoinRoom
from kabal_cli.tui.app import KabalApp
from tests.support.terminal import YES, choose, screen_text, see

NAMES = [f"player{letter}" for letter in "abcdefghjkmn"]


async def test_a_lobby_names_everyone_and_cut_standings_say_so(world):
    rivals = await world.players(*NAMES)
    code = await world.room(*rivals, seats=len(NAMES) + 1)
    app = KabalApp(world.url, "ada", JoinRoom(code))
    async with app.run_test() as pilot:
        await see(app, "Ready: ada")
        assert [name for name in NAMES if name not in screen_text(app)] == []
        for rival in rivals:
            await rival.ask("ready")
        await see(app, "and 5 more")
        await world.deal(*rivals)
        await see(app, "x resign")
        await pilot.press("x", *YES)
        await see(app, "and 8 more")
        for rival in rivals:
            await rival.resign()
        await see(app, "of 13 results")
        assert "ada" in screen_text(app)
        assert "enter go" in screen_text(app)
        await choose(pilot, "Full standings")
        await see(app, "esc close")
        assert [name for name in NAMES if name not in screen_text(app)] == []


async def test_names_in_new_emoji_and_stacked_scripts_are_shown_whole(world):
    names = ["မျှော်", "Ida 🩷", "Ida 🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"]
    code = await world.room(*await world.players(*names), seats=4)
    app = KabalApp(world.url, "ada", JoinRoom(code))
    async with app.run_test():
        await see(app, f"Not ready: {', '.join(names)}")
