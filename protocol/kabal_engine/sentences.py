"""The English of what the engine says. `wording.py` explains the keys."""

from typing import Final

GAME_SENTENCES: Final = {
    # Moves.
    "malformed_move": (
        "{text} is not a move. Moves look like 7H-3 (to column 3), 7H-f (to its foundation), "
        "7H-c (to a free cell), deal, undo or restart."
    ),
    "illegal_move.not_face_up": "{card} is not face up on the table.",
    "illegal_move.covered_on_foundation": "{card} is covered: only the top card of a foundation can come back.",
    "illegal_move.no_such_column": "There is no column {column}: {game} has {columns}.",
    "illegal_move.same_column": "{card} is already in column {column}.",
    "illegal_move.not_a_sequence": "{card} cannot move: the cards lying on it are not a sequence.",
    "illegal_move.needs_a_cell": "Moving 2 cards needs 1 free cell, and you have 0.",
    "illegal_move.needs_cells": "Moving {cards} cards needs {needed} free cells, and you have {free}.",
    "illegal_move.kings_only": "Only a king can fill an empty column.",
    "illegal_move.build_in_suit": "{card} cannot go on column {column}: build down by one, in the same suit.",
    "illegal_move.build_in_colours": "{card} cannot go on column {column}: build down by one, in alternating colours.",
    "illegal_move.on_foundation": "{card} is already on its foundation.",
    "illegal_move.sequence_to_foundation": "{card} is covered: cards go to a foundation one at a time.",
    "illegal_move.foundation_starts": "The foundation of {suit} starts with {card}.",
    "illegal_move.foundation_needs": "The foundation of {suit} needs {card}.",
    "illegal_move.no_cells": "This game has no free cells.",
    "illegal_move.sequence_to_cell": "{card} is covered: a cell holds only one card.",
    "illegal_move.cells_full": "No cell is free.",
    "illegal_move.no_such_cell": "There is no cell {cell}: there are {cells}.",
    "illegal_move.cell_taken": "Cell {cell} already holds {card}.",
    "illegal_move.stock_empty": "The stock is empty, and there is no redeal.",
    "illegal_move.no_stock": "This game has no stock.",
    "illegal_move.won": "The game is won, and no move follows a win.",
    "illegal_move.undo_off": "Undo and restart are turned off in this contest.",
    "illegal_move.nothing_to_undo": "There is no move to take back.",
    "illegal_move.no_peek": "A move that showed a new card cannot be taken back in this contest.",
    # Games, deals and game records.
    "unknown_game": "There is no game called {name}. The games are {games}.",
    "bad_game.unnamed": "A game needs an id and a title.",
    "bad_game.unknown_rule": "A game's '{field}' cannot be {given}. The choices are {known}.",
    "bad_game.out_of_range": "A game's '{field}' is a whole number from {least} to {most}.",
    "bad_game.too_few_dealt": "Each column needs a face-up card, but 'dealt' is {dealt} for {columns} columns.",
    "bad_game.too_few_cells": (
        "A game with cells has no stock, so the {left} cards that are not dealt need a cell each. It has {cells}."
    ),
    "bad_deal.out_of_range": "A deal number runs from 1 to {most}.",
    "bad_deal.not_a_number": "{text} is not a deal number. A deal number runs from 1 to {most}.",
    "bad_deal.not_a_seed": "A seed is 64 hexadecimal digits, and {text} is not.",
    "bad_file.not_text": "This is not a text file in UTF-8. Save it as UTF-8, and try again.",
    "bad_file.line": "Line {line}: {refusal}",
    "bad_file.no_game": "A game record needs a line such as 'game: eight-off'.",
    "bad_file.no_deal": "A game record needs a line such as 'deal: 1', or a 'seed:' line.",
    "bad_file.unknown_heading": "{text} is not a heading. A record has 'game:', and 'deal:' or 'seed:'.",
    "bad_file.board": (
        "This is a board, a layout of cards such as Freecell Solver reads, and not a game record. A record has a "
        "line such as 'game: eight-off', a line such as 'deal: 617', and then moves such as 7H-3."
    ),
    "bad_file.empty": "The file is empty.",
    "bad_file.record_comment": "In a game record, a comment begins with #.",
    "bad_file.game_twice": "The game is given twice. A record holds one game.",
    "bad_file.deal_twice": "The deal is given twice. A record holds one game.",
    "bad_file.not_json": "This is not valid JSON: {fault}.",
    # Rules.
    "rule.goal": "Move all 52 cards to the four foundations, one for each suit, from ace up to king.",
    "rule.face_down": "There are {columns} columns of {size} cards, with only the last one face up.",
    "rule.face_up": "There are {columns} columns of {size} cards, all face up.",
    "rule.uneven": "{least} or {most}",
    "rule.in_suit": "Build down by one on the columns, in the same suit. Ranks do not wrap.",
    "rule.in_colours": "Build down by one on the columns, in alternating colours. Ranks do not wrap.",
    "rule.cells": "Each of the {cells} cells holds any one card; {filled} start filled.",
    "rule.empty_cells": "Each of the {cells} cells holds any one card; none start filled.",
    "rule.short_sequence": "A sequence moves as one, if it is at most one card longer than you have free cells.",
    "rule.any_sequence": "A sequence of any length, or the last part of one, moves as one.",
    "rule.kings_only": "An empty column takes only a king, or a sequence led by a king.",
    "rule.any_card": "An empty column takes any card or sequence.",
    "rule.turning_up": "A face-down card turns up as soon as it is uncovered.",
    "rule.stock": (
        "The stock holds {cards} cards. Deal at any time: one card goes on every column, empty ones too, for as long "
        "as the stock lasts. There is no redeal."
    ),
    "rule.back_to_column": "A foundation's top card may come back to a column.",
    "rule.back_to_cell": "A foundation's top card may come back to a column or a cell.",
    # Advice.
    "advice.before_dealing": (
        "A deal covers every column, so first make the moves that help, and think about their order."
    ),
    "advice.turn_up": (
        "Turning cards up matters most. Start with the column that hides the most, unless you need to empty another."
    ),
    "advice.shift_king": "Shift a king early if it lies on cards that you will need.",
    "advice.empty_late": "An empty column is worth more late in the game than early.",
    "advice.last_deal": "Try to have a single sequence in each column when you make the last deal.",
    "advice.no_rush": "Do not rush cards to the foundations: you may still need them to build on.",
    "advice.aces_first": "Go for the aces first and the twos next, though some wins leave an ace until late.",
    "advice.few_cells": "Each cell that you fill shortens the sequences that you can move. Fill as few as you can.",
    "advice.column_or_cell": "An empty column is worth more than a cell only when you have a card that may go there.",
    "advice.short_sequences": "Build sequences, but keep them short enough for your free cells to move.",
    "advice.always_home": "Playing a card to its foundation never hurts.",
}
