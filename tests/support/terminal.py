"""Reading and driving the full-screen client."""

from contextlib import asynccontextmanager

from textual.events import Key

from kabal_cli.play.intent import QuickMatch
from kabal_cli.tui.app import KabalApp
from kabal_engine import Position

from .keys import keys_for_line
from .world import eventually

YES = ("down", "enter")
"""The keys that answer a confirmation."""


def screen_text(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


async def see(app, text):
    try:
        await eventually(lambda: text in screen_text(app))
    except TimeoutError:
        raise AssertionError(f"No {text!r} in\n{screen_text(app)}") from None


def type_ahead(app, record):
    """All at once, faster than any answer can come."""
    for key in keys_for_line(Position.start(record.game, record.deal), record.moves):
        app.post_message(Key(key, " " if key == "space" else key))


@asynccontextmanager
async def quick_match(world, rival_name):
    """From nothing to the cards."""
    rival = await world.player(rival_name)
    await rival.ask("queue", game="eight-off")
    app = KabalApp(world.url, "ada", QuickMatch("eight-off"))
    async with app.run_test() as pilot:
        await see(app, rival_name)
        await world.deal(rival)
        await see(app, "Rated race")
        yield app, pilot, rival


async def choose(pilot, label):
    """With the arrows and Enter."""
    await see(pilot.app, label)
    menu = pilot.app.focused
    for _ in menu.options:
        await pilot.press("down")
        if menu.highlighted_option.prompt.plain.strip() == label:
            return await pilot.press("enter")
    raise AssertionError(f"{label!r} cannot be chosen")
