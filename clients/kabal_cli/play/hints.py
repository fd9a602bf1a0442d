"""The hints of one game."""

from collections.abc import Awaitable, Callable

from kabal_engine import Move, parse_move
from kabal_protocol.messages import Hint

from .controls import Playing


class Hints:
    def __init__(self, playing: Playing, ask: Callable[[], Awaitable[Hint]]) -> None:
        self._playing, self._ask = playing, ask
        self._latest: Hint | None = None
        self._given_at = playing.position

    @property
    def move(self) -> Move | None:
        """The move that the latest hint points out, until the player makes any."""
        hint = self._latest
        return parse_move(hint.moves[0]) if hint and hint.moves and hint.seq == self._playing.seq else None

    async def next(self) -> Hint:
        """It goes on along the last winning line if the player has followed it, so that hints do not go in circles."""
        self._latest = self._followed() or await self._ask()
        self._given_at = self._playing.position
        return self._latest

    def _followed(self) -> Hint | None:
        if (hint := self._latest) and hint.verdict == "won":
            position = self._given_at
            for done, move in enumerate(map(parse_move, hint.moves)):
                if position.table == self._playing.position.table:
                    return hint.model_copy(update={"seq": self._playing.seq, "moves": hint.moves[done:]})
                if not position.allows(move):
                    break
                position = position.after(move)
        return None
