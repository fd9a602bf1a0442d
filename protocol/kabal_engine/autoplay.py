"""Moves that a client may make on its player's behalf."""

from collections.abc import Iterator

from .card import Card, rank_of, suit_of
from .game import Game
from .move import Move
from .position import Position
from .table import Table


def safe_move(position: Position) -> Move | None:
    """A move to a foundation that cannot be a mistake, because nothing is left to build on the card."""
    table = position.table
    safe = (card for card in _ready_cards(table) if is_safe(position.game, table.foundations, card))
    card = min(safe, default=None)
    return None if card is None else Move("foundation", card)


def is_safe(game: Game, foundations: bytes, card: Card) -> bool:
    return all(foundations[suit_of(lower)] >= rank_of(lower) for lower in game.takes[card])


def forced_finish(position: Position) -> list[Move]:
    """The rest of the game, if every card is in sight and moves to the foundations alone win it."""
    if position.table.stock or any(position.table.hidden):
        return []
    moves = []
    while (card := min(_ready_cards(position.table), default=None)) is not None:
        moves.append(Move("foundation", card))
        position = position.after(moves[-1])
    return moves if position.table.won else []


def _ready_cards(table: Table) -> Iterator[Card]:
    exposed = (*(column[-1] for column in table.columns if column), *table.cells)
    return (card for card in exposed if table.foundations[suit_of(card)] == rank_of(card) - 1)
