"""What to play next, judged from only the cards that a player can see."""

from .blind import FULL_EFFORT, plan
from .choices import legal_moves
from .game import Game
from .move import Move
from .position import Position
from .solver import Budget, Solution, solve
from .table import Table


def advise(game: Game, table: Table, budget: Budget, effort: int = FULL_EFFORT) -> Solution:
    """A whole win if every card is in sight; otherwise the moves up to the next new card."""
    if table.stock or any(table.hidden):
        return Solution("unknown", tuple(plan(game, table.seen(), effort)))
    return solve(game, table, budget)


def hint(game: Game, table: Table, budget: Budget, effort: int = FULL_EFFORT) -> Solution:
    """Advice that gets somewhere: to a new card, or to more cards home. At a dead end it has no moves."""
    advice = advise(game, table, budget, effort)
    position = start = Position(game, table, table)
    for move in advice.moves:
        position, shown = position.play(move)
        if shown or position.table.home > table.home:
            return advice
    # A game that cannot be won is still ranked by its cards home.
    home = [move for move in legal_moves(start) if move.kind == "foundation" and advice.verdict == "unknown"]
    return Solution(advice.verdict, tuple(home[:1]))


def play_fair(position: Position, budget: Budget, effort: int = FULL_EFFORT) -> tuple[Position, list[Move]]:
    """Follow the advice to a win, or until there is none. It never takes a move back."""
    played: list[Move] = []
    while moves := advise(position.game, position.table, budget, effort).moves:
        for move in moves:
            position = position.after(move)
        played += moves
    return position, played
