"""The English sentence of every refusal, in one catalogue so that it can be translated.

A key is the refusal's code, or `code.variant` where a code has several sentences. Each entry is whole: where the
grammar changes with a value, add a variant rather than pass English words. Parameters hold names, numbers, cards, a
user's text that has been through `quoted`, what a library or the system reported, or another refusal's `nested`.
"""

from typing import Final

SENTENCES: Final[dict[str, str]] = {
    # The engine: moves.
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
    # The engine: games, deals and game records.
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
    "bad_file.not_text": "This is not a text file.",
    "bad_file.line": "Line {line}: {refusal}",
    "bad_file.no_game": "A game record needs a line such as 'game: eight-off'.",
    "bad_file.no_deal": "A game record needs a line such as 'deal: 1', or a 'seed:' line.",
    "bad_file.unknown_heading": "{text} is not a heading. A record has 'game:', and 'deal:' or 'seed:'.",
    "bad_file.game_twice": "The game is given twice. A record holds one game.",
    "bad_file.deal_twice": "The deal is given twice. A record holds one game.",
    # The protocol: frames.
    "unknown_type": "There is no request of type {type}.",
    "malformed_message.not_json": "The message is not JSON: {fault}.",
    "malformed_message.no_type": "A message must be a JSON object with a 'type'.",
    "malformed_message.in_request": "In '{type}': {fault}",
    "malformed_message.from_server": "The server sent an unreadable message: {fault}",
    # The protocol: replays.
    "bad_file.not_json": "This is not valid JSON: {fault}.",
    "bad_file.not_a_replay": "This is JSON, but not a kabal replay.",
    "bad_file.replay_version": "This release reads replays of version {version}. Upgrade kabal to read a later one.",
    "bad_file.in_replay": "In the replay, {fault}",
    "bad_file.unknown_undo": "This release does not know the undo rule {undo}. Upgrade kabal to check the replay.",
    "bad_deal.replay": "A replay has either a deal number or a seed.",
    "bad_signature.malformed": "Its key or signature is missing or malformed.",
    "bad_signature.changed": "The signature does not match: it was changed after signing.",
    "bad_commitment": "The seed does not match the commitment.",
    "false_result.times": "Its times run backwards, or past the time limit.",
    "false_result.score": "Its moves do not give the result that it claims.",
    #
    # The server.
    #
    # The client library.
    #
    # The command.
    "bad_date.typed": "{text} is not a date. Write it as YYYY-MM-DD.",
    "bad_deal.backwards": "The range {text} runs backwards.",
    "bad_number": "{text} is not a whole number from {least} to {most}.",
    "bad_key.typed": "A key is 64 hexadecimal digits. A server publishes its own at /api/key.",
    "bad_setting.flag": "The setting {fault}",
    "bad_database.cluster_backup": "Back a cluster up with pg_dump. Its signing key is in the database too.",
    "no_account": "This device has no such account on that server.",
    "name_taken.by_a_person": "{name} is a person's account. Give the bot a name of its own.",
    "name_needed.to_look_up": "You have not played on this server yet. Say whom you mean with --name.",
    "name_needed.to_play": "You are new to this server. Choose a name with --name.",
    "not_in_room.deserted": "There is nobody left to race.",
    "input_ended": "The input ended before the game did. The same command resumes it.",
    "unknown_run.none_closed": "{name} has no recent run in a contest that has closed.",
    "wrong_key": "It is signed by {key}, not by the key given.",
    "wrong_key.unsigned": "It is not signed.",
    "bad_file.too_large": "The file is far too large to be a game.",
    "bad_file.unreadable": "Cannot read {path}: {fault}.",
    "bad_file.damaged": "{path} is damaged, and has been left as it is. Mend it or move it away. {fault}",
    "bad_file.saved_game": "A game in {path} is damaged: {refusal}",
    "cannot_save.exists": "{path} exists already. Choose another file with --out.",
    "cannot_save.system": "Cannot save {path}: {fault}.",
}
