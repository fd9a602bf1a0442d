"""A game in progress: the table, and what may be taken back."""

from typing import Literal, NamedTuple, TypeAlias

from .deal import Deal
from .game import Game
from .move import Move
from .refusal import IllegalMove
from .rules import apply, take_back
from .table import Table
from .trail import Trail, last_step, showed_a_card, with_step, without_last_step

Undo: TypeAlias = Literal["free", "no-peek", "off"]


class Position(NamedTuple):
    game: Game
    table: Table
    opening: Table
    undo: Undo = "free"
    trail: Trail = b""
    """The steps still standing. Four bytes a move, where a stack of tables would cost hundreds."""

    @classmethod
    def start(cls, game: Game, deal: Deal, undo: Undo = "free") -> "Position":
        table = Table.dealt(game, deal)
        return cls(game, table, table, undo)

    def after(self, move: Move) -> "Position":
        """The next position. Raises IllegalMove."""
        return self.play(move)[0]

    def play(self, move: Move) -> tuple["Position", bytes]:
        """The next position, and the cards that the move turned up or dealt. Raises IllegalMove."""
        game, table, opening, undo, trail = self
        if table.won:
            raise IllegalMove.of("illegal_move.won")
        if move.kind == "undo":
            self._check_take_back(step := last_step(trail))
            return Position(game, take_back(table, step), opening, undo, without_last_step(trail)), b""
        if move.kind == "restart":
            self._check_take_back(trail)
            return Position(game, opening, opening, undo), b""
        table, shown, step = apply(game, table, move)
        return Position(game, table, opening, undo, with_step(trail, step)), shown

    def allows(self, move: Move) -> bool:
        try:
            self.play(move)
        except IllegalMove:
            return False
        return True

    def seen(self) -> "Position":
        """The position as its player sees it."""
        return self._replace(table=self.table.seen(), opening=self.opening.seen())

    def _check_take_back(self, steps: Trail) -> None:
        if self.undo == "off":
            raise IllegalMove.of("illegal_move.undo_off")
        if not steps:
            raise IllegalMove.of("illegal_move.nothing_to_undo")
        if self.undo == "no-peek" and showed_a_card(steps):
            raise IllegalMove.of("illegal_move.no_peek")


# Read by its name, the trail is bytes however long the game. A NamedTuple's body cannot say so.
Position.trail = property(lambda position: bytes(position[4]))  # type: ignore[assignment]
