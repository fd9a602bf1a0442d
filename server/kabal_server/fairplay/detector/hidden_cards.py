"""Choices that pay only if the hidden cards are known.

Each choice is weighed by the solver's estimate with the cards as they lay, and again with the cards that the player
had never seen shuffled. To someone who does not know them, the real layout is just one more shuffle.
"""

import math
import random
from statistics import fmean, pvariance
from typing import Final

from kabal_engine import Position, Table, parse_move
from kabal_engine.solver.state import FACE_DOWN, State

from .case import Finding
from .line import Line, Step

SHUFFLES: Final = 11
WEAK_DEVIATIONS: Final = 2.5


def hidden_cards_finding(line: Line, moves: list[str]) -> Finding | None:
    chance, unseen = random.Random(0), _unseen_before(line, moves)
    choices = paid = 0
    expected = variance = 0.0
    for step in line.steps:
        if len(cards := unseen.get(step.seq, b"")) < 2 or not line.surprise(step):
            continue
        layouts = [cards, *(bytes(chance.sample(cards, len(cards))) for _ in range(SHUFFLES))]
        best = [_looks_best(line, step, cards, layout) for layout in layouts]
        if any(best) and not all(best):
            choices, paid = choices + 1, paid + best[0]
            expected, variance = expected + fmean(best), variance + pvariance(best)
    if not choices:
        return None
    found = Finding("hidden_cards.paid", {"choices": choices, "paid": paid, "expected": round(expected)})
    if (deviations := (paid - expected) / math.sqrt(variance)) < WEAK_DEVIATIONS:
        return found
    return found._replace(strength="weak", weight=min(30, round(7 * deviations)))


def _looks_best(line: Line, step: Step, cards: bytes, layout: bytes) -> int:
    swap = bytes.maketrans(cards + _face_down(cards), layout + _face_down(layout))

    def cost(state: State) -> int:
        # The last five bytes are the foundations and the size of the stock.
        return line.estimate.of(state[:-5].translate(swap) + state[-5:])

    rivals = [option for option in line.options(step.before) if option[-1] == step.after[-1]]
    return int(cost(step.after) <= min(map(cost, rivals)))


def _face_down(cards: bytes) -> bytes:
    return bytes(card + FACE_DOWN for card in cards)


def _unseen_before(line: Line, moves: list[str]) -> dict[int, bytes]:
    """For each move, the cards that had never been shown, not even by a move that was taken back."""
    position, cards = Position(line.game, line.opening, line.opening), _hidden(line.opening)
    unseen = {}
    for seq, move in enumerate(moves, 1):
        unseen[seq] = cards
        position, shown = position.play(parse_move(move))
        cards = cards.translate(None, shown)
    return unseen


def _hidden(table: Table) -> bytes:
    return table.stock + b"".join(column[:count] for column, count in zip(table.columns, table.hidden, strict=True))
