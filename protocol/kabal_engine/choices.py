"""Which moves are open to a player."""

from collections.abc import Iterator

from .card import NO_CARD, UNKNOWN, Card, rank_of, suit_of
from .game import Game
from .move import DEAL, RESTART, UNDO, Move
from .position import Position
from .table import Table


def legal_moves(position: Position) -> list[Move]:
    """Every move that the position accepts, in each of its spellings (`7H-c` and `7H-c5`)."""
    game, table = position.game, position.table
    if table.won:
        return []
    moves = [move for card, alone in _liftable(game, table) for move in _destinations(game, table, card, alone)]
    if table.stock:
        moves.append(DEAL)
    return moves + [move for move in (UNDO, RESTART) if position.allows(move)]


def _liftable(game: Game, table: Table) -> Iterator[tuple[Card, bool]]:
    """Each card that can be picked up, and whether it comes alone."""
    for index in range(game.columns):
        cards = table.face_up(index)
        limit = table.free_cells + 1 if game.sequence_limit == "cells" else len(cards)
        for length in range(1, min(limit, len(cards)) + 1):
            if cards[-length] == UNKNOWN or (length > 1 and cards[1 - length] not in game.takes[cards[-length]]):
                break
            yield cards[-length], length == 1
    for card in (*table.cells, *table.foundation_tops()):
        if card != NO_CARD:
            yield card, True


def _destinations(game: Game, table: Table, card: Card, alone: bool) -> Iterator[Move]:
    if alone and table.foundations[suit_of(card)] == rank_of(card) - 1:
        yield Move("foundation", card)
    for index, column in enumerate(table.columns):
        if card in game.takes[column[-1]] if column else game.fills_empty(card):
            yield Move("column", card, index)
    if alone and table.free_cells:
        yield Move("cell", card)
        yield from (Move("cell", card, index) for index, held in enumerate(table.cells) if held == NO_CARD)
