"""A game's rules in words, written from its description so that the two cannot disagree."""

from .card import PACK
from .game import Game


def rules_of(game: Game) -> list[str]:
    depth, longer = divmod(game.dealt, game.columns)
    size = f"{depth} or {depth + 1}" if longer else str(depth)
    facing = "with only the last one face up" if game.face_down else "all face up"
    building = "in the same suit" if game.building == "suit" else "in alternating colours"
    rules = [
        "Move all 52 cards to the four foundations, one for each suit, from ace up to king.",
        f"There are {game.columns} columns of {size} cards, {facing}.",
        f"Build down by one on the columns, {building}. Ranks do not wrap.",
    ]
    if game.cells:
        filled = len(PACK) - game.dealt
        rules.append(f"Each of the {game.cells} cells holds any one card; {filled or 'none'} start filled.")
    if game.sequence_limit == "cells":
        rules.append("A sequence moves as one, if it is at most one card longer than you have free cells.")
    else:
        rules.append("A sequence of any length, or the last part of one, moves as one.")
    if game.empty_column == "king":
        rules.append("An empty column takes only a king, or a sequence led by a king.")
    else:
        rules.append("An empty column takes any card or sequence.")
    if game.face_down:
        rules.append("A face-down card turns up as soon as it is uncovered.")
    if game.stock:
        rules.append(
            f"The stock holds {game.stock} cards. Deal at any time: one card goes on every column, "
            "empty ones too, for as long as the stock lasts. There is no redeal."
        )
    rules.append(f"A foundation's top card may come back to a column{' or a cell' if game.cells else ''}.")
    return rules
