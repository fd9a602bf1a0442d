"""Plays one deal with one bot. The referee alone holds the hidden cards, and checks every move."""

import time
from typing import Literal, NamedTuple, TypeAlias

from kabal_engine import Deal, Game, Move, Position, Refusal, Undo, read_move

from .bot_process import BotProcess, Crashed

Outcome: TypeAlias = Literal["won", "resigned", "crashed", "timed_out", "illegal_move", "too_many_moves"]


class Terms(NamedTuple):
    game: Game
    undo: Undo
    seconds: float
    """How long a bot may think in one deal."""
    max_moves: int


class Played(NamedTuple):
    deal: Deal
    outcome: Outcome
    moves: list[Move]
    foundation: int
    """The most cards that were ever on the foundations."""
    seconds: float
    fault: str


def play_deal(bot: BotProcess, terms: Terms, deal: Deal) -> Played:
    position = Position.start(terms.game, deal, terms.undo)
    moves: list[Move] = []
    foundation, seconds = 0, 0.0

    def ended(outcome: Outcome, fault: object = "") -> Played:
        return Played(deal, outcome, moves, foundation, seconds, str(fault))

    try:
        bot.start()
        while True:
            asked_at = time.monotonic()
            try:
                texts = bot.ask(position, terms.seconds - seconds, is_new_deal=not moves)
            finally:
                seconds += time.monotonic() - asked_at
            if seconds > terms.seconds:
                return ended("timed_out")
            if not texts:
                return ended("resigned")
            for text in texts:
                move = read_move(text)
                position = position.after(move)
                moves.append(move)
                foundation = max(foundation, position.table.home)
                if position.table.won:
                    return ended("won")
                if len(moves) >= terms.max_moves:
                    return ended("too_many_moves")
    except Crashed as crash:
        return ended("crashed", crash)
    except TimeoutError:
        return ended("timed_out")
    except Refusal as refusal:
        return ended("illegal_move", refusal if refusal.code == "malformed_move" else f"{move}: {refusal}")
