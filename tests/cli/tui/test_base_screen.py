"""An answer that comes while a screen is closing must not be drawn on it."""

import asyncio

from textual import work
from textual.app import App
from textual.screen import Screen
from textual.widgets import Static

from kabal_cli.tui.app import KabalApp
from kabal_cli.tui.base_screen import BaseScreen


class AnsweredWhileClosing(BaseScreen):
    def compose(self):
        self.answered, self.drawn = asyncio.Event(), False
        yield Answering()

    def on_mount(self):
        self.draw_the_answer()

    @work
    async def draw_the_answer(self):
        await self.answered.wait()
        self.drawn = True


class Answering(Static):
    def on_unmount(self):
        self.screen.answered.set()


async def test_a_screens_work_ends_before_its_widgets_go():
    async with App().run_test() as pilot:
        await pilot.app.push_screen(screen := AnsweredWhileClosing())
        await pilot.pause()
        await pilot.app.pop_screen()
        await pilot.pause()
    assert (screen.answered.is_set(), screen.drawn) == (True, False)


def test_every_screen_closes_that_way():
    def descendants(kind):
        return {it for child in kind.__subclasses__() for it in {child, *descendants(child)}}

    ours = {it for it in descendants(Screen) if it.__module__.startswith(KabalApp.__module__.rpartition(".")[0])}
    assert len(ours) > 10
    assert [it for it in ours if not issubclass(it, BaseScreen)] == []
