"""Prints a game's rules, and its numbered deals."""

import textwrap

from kabal_engine import Game, Table
from kabal_engine.card import NAMES, NO_CARD
from kabal_engine.rulebook import rules_of

from ..text.contests import title
from ..text.language import t
from ..text.output import emit, say
from ..text.server_words import sentence_text
from ..text.table import draw


def show_rules(game: Game, *, as_json: bool) -> None:
    if as_json:
        return emit({"game": game.id, "title": game.title, "rules": rules_of(game), "advice": game.advice})
    for heading, points in ((title(game.id), rules_of(game)), ("\n" + t("Advice"), game.advice)):
        say(heading)
        for point in points:
            say(textwrap.fill(sentence_text(point), 79, initial_indent="- ", subsequent_indent="  "))
    return None


def show_deal(game: Game, number: int, *, as_json: bool) -> None:
    table = Table.dealt(game, number)
    rest = {"cells": _names(table.cells)} if game.cells else {"stock": _names(table.stock)}
    if as_json:
        emit({"game": game.id, "deal": number, "columns": [_names(column) for column in table.columns], **rest})
    else:
        cards = " ".join(rest.get("stock", []))
        lines = [
            t("{game}, deal {number}", game=title(game.id), number=number),
            draw(table),
            *[t("To be dealt: {cards}", cards=cards)] * bool(cards),
        ]
        say("\n".join(lines) + "\n")


def _names(cards: bytes) -> list[str]:
    return [NAMES[card] for card in cards if card != NO_CARD]
