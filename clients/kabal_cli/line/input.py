"""What the player types or pipes in."""

import asyncio
import json
import os
import sys
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Final

from kabal_engine import BadFile, Move, Position, Refusal, forced_finish, legal_moves, safe_move
from kabal_engine.move import FIRST_FREE, split_moves
from kabal_engine.pasted import without_fence
from kabal_engine.record import Headings, decode_text

from ..text.language import t

HELP: Final = t("""\
7h 3     move 7H, and the cards on it, to column 3
7h f     to its foundation
7h c     to a free cell (c5 for cell 5)
deal     deal from the stock
undo     take back a move; restart takes back all of them
auto     play every safe card to the foundations, and finish if the rest is forced
hint     suggest a move (in practice only)
moves    list the legal moves
table    show the table again
resign   give up""")
_HEADINGS_SECONDS: Final = 0.3
_CANNOT_BE_UNDONE: Final = {
    "resign": t("That ends the game for good. Type yes to resign, or no to play on."),
    "restart": t("That takes back every move. Type yes to restart, or no to play on."),
}


def listed_moves(position: Position) -> str:
    moves = [move for move in legal_moves(position) if move.kind != "cell" or move.place == FIRST_FREE]
    return " ".join(map(str, moves)) or t("No move is left.")


def automatic_move(position: Position) -> Move | None:
    return safe_move(position) or next(iter(forced_finish(position)), None)


class InputReader:
    """Standard input, a word at a time. A game record can be piped in as it is."""

    def __init__(self) -> None:
        self.interactive = sys.stdin.isatty()
        self.headings = Headings()
        self._check: Callable[[Headings], object] = lambda _: None
        self._words: deque[str] = deque()
        self._line = ""
        self._lines: asyncio.Queue[str | Exception | None] = asyncio.Queue()
        self._loop = asyncio.get_running_loop()
        # A thread, because Windows cannot await its console; a daemon, because a read cannot be cancelled.
        threading.Thread(target=self._read, daemon=True).start()

    @property
    def mid_line(self) -> bool:
        return bool(self._words)

    @property
    def idle(self) -> bool:
        """Whether all that has come so far has been read."""
        return not self._words and self._lines.empty()

    async def await_headings(self) -> None:
        """Read a piped record up to its first move. Only briefly, for a script may wait to see the cards."""
        if not self.interactive:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._fill(), _HEADINGS_SECONDS)

    def check_headings(self, check: Callable[[Headings], object]) -> None:
        """Now, and whenever another comes."""
        self._check = check
        check(self.headings)

    def forget_headings(self) -> None:
        """The next record is of another game."""
        self.headings, self._check = Headings(), lambda _: None

    def drop_line(self) -> None:
        self._words.clear()

    def rest_of_line(self) -> str:
        """All after the first word of the line that is being read, as it was typed."""
        self._words.clear()
        return "".join(self._line.split(maxsplit=1)[1:]).strip()

    def drop_typed(self) -> None:
        """Forget what was typed before a question, so that it is not taken for the answer."""
        self._words.clear()
        waiting = [self._lines.get_nowait() for _ in range(self._lines.qsize())]
        for ending in (it for it in waiting if not isinstance(it, str)):
            self._lines.put_nowait(ending)

    def question_about(self, word: str) -> str | None:
        """What to ask before obeying a word that cannot be undone. A script is not asked."""
        if self.interactive and word in _CANNOT_BE_UNDONE:
            self.drop_typed()
            return _CANNOT_BE_UNDONE[word]
        return None

    async def word(self) -> str | None:
        """None at the end of input. Raises whatever stopped the reading. Safe to cancel."""
        await self._fill()
        return self._words.popleft() if self._words else None

    async def _fill(self) -> None:
        while not self._words:
            line = await self._lines.get()
            if not isinstance(line, str):
                self._lines.put_nowait(line)  # The next call must find the end too.
                if line:
                    raise line
                return
            self._line = line
            self._words.extend(self._words_in(line))

    def _words_in(self, line: str) -> list[str]:
        if self.interactive:
            # A slip of the keys must not end the game, so here whatever is no move is only refused as one.
            return split_moves(line.partition("#")[0])
        if line.strip() == "{" or "kabal-replay" in line.partition("#")[0]:
            raise Refusal.of("wrong_record.replay")
        try:
            words = self.headings.words_in(without_fence(line.strip("\x1a"))[0])
        except BadFile as refusal:
            if refusal.key != "bad_file.unknown_heading":
                raise
            words = split_moves(line.partition("#")[0])
        self._check(self.headings)
        return words

    def _read(self) -> None:
        failure = None
        try:
            self._read_console() if self.interactive and os.name == "nt" else self._read_bytes()
        except Exception as error:
            failure = error
        with suppress(RuntimeError):  # The loop may close first, and then nobody is reading.
            self._loop.call_soon_threadsafe(self._lines.put_nowait, failure)

    def _read_console(self) -> None:
        for line in sys.stdin:
            self._loop.call_soon_threadsafe(self._lines.put_nowait, line)

    def _read_bytes(self) -> None:
        # Unbuffered: a thread blocked in sys.stdin holds a lock that the interpreter needs in order to exit.
        data = b""
        while chunk := os.read(sys.stdin.fileno(), 65536):
            data += chunk
            if json.detect_encoding(data).startswith("utf-8"):  # Any other cannot be cut at a byte.
                whole, _, data = data.rpartition(b"\n")
                self._pass_on(whole.decode(errors="replace") if self.interactive else decode_text(whole))
        self._pass_on(decode_text(data))

    def _pass_on(self, text: str) -> None:
        for line in text.splitlines():
            self._loop.call_soon_threadsafe(self._lines.put_nowait, line)
