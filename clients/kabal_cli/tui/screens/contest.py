"""The table for anything played on a server, from the wait for rivals to the standings."""

from collections.abc import Awaitable
from typing import Final

from rich.text import Text
from textual import work
from textual.widgets import Static

from kabal_client import Client, Notice, Run
from kabal_engine import Refusal
from kabal_protocol import messages
from kabal_protocol.messages import Hint

from ...play.intent import Intent, begin, withdraw
from ...text.formatting import clock
from .dialogs import Menu
from .lobby import lobby_text
from .standings import Standings
from .table import TableScreen

_WAY_OUT: Final = {
    "race": "Leaving a race resigns it.",
    "daily": "The clock runs on. You can come back to it until its hour is up.",
    "challenge": "The clock runs on. You can come back to it until its time is up.",
}


class ContestScreen(TableScreen):
    def __init__(self, client: Client, intent: Intent) -> None:
        super().__init__()
        self.client, self.intent = client, intent
        self.run: Run | None = None
        self._waiting = ""
        self._leaving = self._paused = False

    def on_mount(self) -> None:
        self._stop_listening = self.client.listen(self._hear)
        self._play()

    def on_unmount(self) -> None:
        self._stop_listening()

    def tick(self) -> None:
        super().tick()
        if not self.hand:
            self.query_one("#lobby", Static).update(lobby_text(self, self.client, self._waiting), layout=False)

    def keys(self) -> dict[str, str]:
        if self.hand:
            return super().keys() | ({"/": "hint"} if self.run and self.run.kind == "practice" else {})
        return ({"s": "start with those who are ready"} if self._may_start() else {}) | {"?": "keys", "esc": "leave"}

    def subtitle(self) -> str:
        run = self.run
        assert run
        which = run.code or run.date or (f"#{run.deal}" if run.deal else "")
        return f"{'Rated race' if run.rated else run.kind.title()} {which}"

    def time_text(self) -> str:
        limited = self.run and self.run.kind != "practice"
        return super().time_text() + (f" / {clock(self.run.limit_ms)}" if self.run and limited else "")

    def side_lines(self, width: int, height: int) -> list[Text]:
        lines = super().side_lines(width, height)
        rivals = (
            sorted(self.run.rivals(self.client.player.id), key=lambda it: -it.foundation)
            if self.run and self.hand
            else []
        )
        room = max(1, (height - len(lines) - 4) // 2)
        lines += [Text(), *(line for rival in rivals[:room] for line in self.progress_lines(rival, width))]
        lines += [Text(f"and {len(rivals) - room} more", self.look.faint)] * (len(rivals) > room)
        return [*lines, *[Text()] * (height - len(lines) - 1), self._connection()]

    def leave(self) -> None:
        run = self.run
        if not (run and not run.over and run.kind in _WAY_OUT) and not self.client.countdown:
            self._go()
            return
        menu = Menu(
            "Leave the table?",
            {"n": "No, play on", "y": "Yes, leave"},
            _WAY_OUT[run.kind if run and not run.over else "race"],
        )
        self.app.push_screen(menu, self._leave_if_sure)

    def _leave_if_sure(self, answer: str | None) -> None:
        if answer == "y":
            self._go()

    def resign(self) -> None:
        if self.run:
            self._try(self.client.resign(self.run))

    def on_idle_key(self, key: str) -> None:
        if key == "s" and self._may_start():
            self._try(self.client.start())

    async def hint(self) -> Hint:
        assert self.run
        return await self.client.hint(self.run)

    @work
    async def _play(self) -> None:
        try:
            run = await begin(self.client, self.intent)
            while True:
                self.run = run or await self._next_race()
                self.kabal.close_dialogs(self)
                self.sit_down(self.run)
                await self.client.finish(self.run)
                if self._leaving:
                    return
                self.kabal.close_dialogs(self)
                choice = await self.app.push_screen_wait(Standings(self.client, self.run))
                if choice != "r":
                    self._go(choice)
                    return
                run = self.run = None
                self.sit_down(None)
                await self.client.rematch()
        except Refusal as refusal:
            if not self._leaving:
                self.kabal.close_dialogs(self)
                await self.kabal.explain(refusal, self.intent)
                self._go()

    async def _next_race(self) -> Run:
        client = self.client
        await client.until(lambda: client.racing or client.deserted)
        if client.racing:
            return client.racing
        raise Refusal("no_rival", "There is nobody left to race.")

    @work
    async def _go(self, choice: str | None = None) -> None:
        if not self._leaving:
            self._leaving = True
            await withdraw(self.client, resign=True)
            self.kabal.close_dialogs(self)
            self.dismiss(choice)

    @work
    async def _try(self, request: Awaitable[object]) -> None:
        try:
            await request
        except Refusal as refusal:
            self.remark = refusal.message
            self.redraw()

    def _hear(self, notice: Notice) -> None:
        match notice:
            case messages.Waiting():
                self._waiting = notice.message
            case messages.Countdown() | messages.RunState():
                self._waiting = ""
            case messages.Paused():
                self._paused, self.remark = notice.paused, notice.message
            case messages.Welcome() if self.hand:
                self._paused, self.hand.complaint = False, ""
            case messages.Limit():
                self.remark = f"Someone has won. The race ends at {clock(notice.limit_ms)}."
            case messages.Error() if self.hand and notice.id is None and notice.code != "out_of_order":
                self.hand.complaint = notice.message
        # Later, and not from here: redrawing can make moves, and the client is still taking this notice in.
        self.call_later(self.redraw)

    def _may_start(self) -> bool:
        room = self.client.room
        hosting = room and room.kind == "private" and room.host == self.client.player.id
        return bool(room and hosting and any(seat.ready for seat in room.players[1:]) and not self.client.countdown)

    def _connection(self) -> Text:
        if self._paused:
            return Text("Server paused", self.look.alarm)
        if self.client.connection.connected:
            return Text("Connected" if self.look.ascii else "● Connected", self.look.faint)
        return Text("Disconnected" if self.client.connection.failure else "Reconnecting...", self.look.alarm)
