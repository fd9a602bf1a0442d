"""The keys that a player would press for a move at the terminal table."""

from kabal_cli.play.controls import CELL_KEYS, COLUMN_KEYS, FOUNDATION_KEYS
from kabal_engine import legal_moves
from kabal_engine.card import NAMES
from kabal_engine.move import FIRST_FREE
from kabal_engine.rules import CELL, FOUNDATION, locate


def keys_for(position, move):
    if move.kind in ("deal", "undo", "restart"):
        return [{"deal": "space", "undo": "z", "restart": "Z"}[move.kind]]
    pile, _ = locate(position.table, move.card)
    if pile >= FOUNDATION:
        source = FOUNDATION_KEYS[pile - FOUNDATION]
    else:
        source = CELL_KEYS[pile - CELL].upper() if pile >= CELL else COLUMN_KEYS[pile]
    if move.kind == "foundation":
        return [source, "space"]
    if move.kind == "cell":
        return [source, "c" if move.place == FIRST_FREE else CELL_KEYS[move.place]]
    rivals = [it for it in legal_moves(position) if (it.kind, it.place) == ("column", move.place)]
    ambiguous = sum(locate(position.table, it.card)[0] == pile for it in rivals) > 1
    return [source, COLUMN_KEYS[move.place], *[NAMES[move.card][0].lower()] * ambiguous]


def keys_for_line(position, moves):
    keys = []
    for move in moves:
        keys += keys_for(position, move)
        position = position.after(move)
    return keys
