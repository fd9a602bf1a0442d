"""The hints of one game."""

from collections.abc import Awaitable, Callable

from kabal_engine import Move, parse_move
from kabal_engine.hint_line import HintLine
from kabal_protocol.messages import Hint

from .controls import Playing


class Hints:
    def __init__(self, playing: Playing, ask: Callable[[], Awaitable[Hint]]) -> None:
        self._playing, self._ask = playing, ask
        self._latest: Hint | None = None
        self._line = HintLine(playing.position, ())

    @property
    def move(self) -> Move | None:
        """The move that the latest hint points out, until the player makes any."""
        hint = self._latest
        return parse_move(hint.moves[0]) if hint and hint.moves and hint.seq == self._playing.seq else None

    async def next(self) -> Hint:
        """It goes on along the last hint if the player has followed it, so that hints do not go in circles."""
        position = self._playing.position
        if self._latest and (rest := self._line.rest_from(position)):
            self._latest = self._latest.model_copy(update={"seq": self._playing.seq, "moves": list(map(str, rest))})
        else:
            self._latest = await self._ask()
            current = self._latest.seq == self._playing.seq
            self._line = HintLine(self._playing.position, tuple(map(parse_move, self._latest.moves)) * current)
        return self._latest
