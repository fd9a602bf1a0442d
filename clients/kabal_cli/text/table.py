"""A table as lines of text, one pile a line, so that it reads aloud in order."""

from kabal_engine import Table
from kabal_engine.card import NAMES, NO_CARD, SUITS, UNKNOWN, card_of

from .language import t, tc


def draw(table: Table) -> str:
    homes = [NAMES[card_of(rank, suit)] if rank else f"-{SUITS[suit]}" for suit, rank in enumerate(table.foundations)]
    cards, empty = " ".join(homes), tc("column of cards", "empty")
    lines = [t("Foundations: {cards}", cards=cards)]
    if table.cells:
        lines.append(t("Cells: {cells}", cells=_names(table.cells)))
    else:
        lines.append(t("Stock: {stock}", stock=len(table.stock)))
    lines += [f"{number}: {_names(column) or empty}" for number, column in enumerate(table.columns, 1)]
    return "\n".join(lines)


def _names(cards: bytes) -> str:
    return " ".join({NO_CARD: "--", UNKNOWN: "##"}.get(card) or NAMES[card] for card in cards)
