"""The commands that need no server."""

import textwrap

from kabal_engine import Table
from kabal_engine.card import NAMES, NO_CARD
from kabal_engine.rulebook import rules_of

from ..text.output import emit, say
from .options import DealNumbers, DealOption, GameArgument, Json, Plain, at_a_terminal, each_number


def play(game: GameArgument, deal: DealOption = None, plain: Plain = False) -> None:
    """Play with no server. An unfinished game is kept, and resumed."""
    from ..play.offline_game import OfflineGame

    opened = OfflineGame.open(game, deal)
    if at_a_terminal() and not plain:
        from ..tui.launch import launch

        launch(None, None, opened)
    else:
        import asyncio

        from ..line.offline import play_alone_in_lines

        asyncio.run(play_alone_in_lines(opened))


def rules(game: GameArgument, as_json: Json = False) -> None:
    """Explain a game, with advice."""
    if as_json:
        return emit({"game": game.id, "title": game.title, "rules": rules_of(game), "advice": game.advice})
    for heading, points in ((game.title, rules_of(game)), ("\nAdvice", game.advice)):
        say(heading)
        for point in points:
            say(textwrap.fill(point, 79, initial_indent="- ", subsequent_indent="  "))
    return None


def deal(game: GameArgument, numbers: DealNumbers, as_json: Json = False) -> None:
    """Show numbered deals, with every card face up."""
    from ..text.table import draw

    for number in each_number(numbers):
        table = Table.dealt(game, number)
        rest = {"cells": _names(table.cells)} if game.cells else {"stock": _names(table.stock)}
        if as_json:
            emit({"game": game.id, "deal": number, "columns": [_names(column) for column in table.columns], **rest})
        else:
            stock = f"\nTo be dealt: {' '.join(rest['stock'])}" if table.stock else ""
            say(f"{game.title}, deal {number}\n{draw(table)}{stock}\n")


def _names(cards: bytes) -> list[str]:
    return [NAMES[card] for card in cards if card != NO_CARD]
