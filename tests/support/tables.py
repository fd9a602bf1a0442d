"""Positions drawn as text."""

from kabal_engine import GAMES, IllegalMove, Position, Table, parse_move
from kabal_engine.card import CARDS, NAMES, NO_CARD, RANKS, SUITS


def position(game_id, *columns, cells="", home="", stock="", undo="free"):
    """One text a column, deepest card first; `|` follows the face-down cards. `home` lists the top cards."""
    game = GAMES[game_id]
    columns = [*columns, *[""] * (game.columns - len(columns))]
    tops = {card[1]: RANKS.index(card[0]) + 1 for card in home.split()}
    table = Table(
        columns=tuple(cards(column.replace("|", " ")) for column in columns),
        hidden=bytes(len(column.partition("|")[0].split()) if "|" in column else 0 for column in columns),
        cells=cards(cells).ljust(game.cells, bytes([NO_CARD])),
        foundations=bytes(tops.get(suit, 0) for suit in SUITS),
        stock=cards(stock),
    )
    return Position(game, table, table, undo)


def cards(text):
    return bytes(NO_CARD if name == "--" else CARDS[name] for name in text.split())


def names(some):
    return " ".join("--" if card == NO_CARD else NAMES[card] for card in some)


def after(start, moves):
    for move in moves.split():
        start = start.after(parse_move(move))
    return start


def drawn(now):
    """The columns as `position` takes them, without the empty ones at the right."""
    table = now.table
    columns = [
        f"{names(column[:hidden])} | {names(column[hidden:])}" if hidden else names(column)
        for column, hidden in zip(table.columns, table.hidden, strict=True)
    ]
    while columns and not columns[-1]:
        columns.pop()
    return columns


def refusal(now, move):
    try:
        now.after(parse_move(move))
    except IllegalMove as illegal:
        return illegal.message
    return None
