"""A game's rules in words, written from its description so that the two cannot disagree."""

from .card import PACK
from .game import Game
from .wording import Sentence


def rules_of(game: Game) -> list[Sentence]:
    depth, longer = divmod(game.dealt, game.columns)
    size = Sentence.of("rule.uneven", least=depth, most=depth + 1) if longer else depth
    rules = [
        Sentence.of("rule.goal"),
        Sentence.of("rule.face_down" if game.face_down else "rule.face_up", columns=game.columns, size=size),
        Sentence.of("rule.in_suit" if game.building == "suit" else "rule.in_colours"),
    ]
    if game.cells and (filled := len(PACK) - game.dealt):
        rules.append(Sentence.of("rule.cells", cells=game.cells, filled=filled))
    elif game.cells:
        rules.append(Sentence.of("rule.empty_cells", cells=game.cells))
    rules.append(Sentence.of("rule.short_sequence" if game.sequence_limit == "cells" else "rule.any_sequence"))
    rules.append(Sentence.of("rule.kings_only" if game.empty_column == "king" else "rule.any_card"))
    if game.face_down:
        rules.append(Sentence.of("rule.turning_up"))
    if game.stock:
        rules.append(Sentence.of("rule.stock", cards=game.stock))
    rules.append(Sentence.of("rule.back_to_cell" if game.cells else "rule.back_to_column"))
    return rules
