"""Cards, deals, rules and notation. Pure: no I/O, no clock of its own."""

from .autoplay import forced_finish, safe_move
from .card import NO_CARD, UNKNOWN
from .choices import legal_moves
from .deal import MAX_DEAL, Deal, commitment, deck_of
from .game import GAMES, Game, find_game
from .move import DEAL, RESTART, UNDO, Move, parse_move, read_move
from .position import Position, Undo
from .record import Playback, Record, play_back, read_record
from .refusal import BadDeal, BadFile, BadGame, IllegalMove, MalformedMove, Refusal, UnknownGame
from .standings import Score, ranked
from .table import Table

__all__ = [
    "DEAL",
    "GAMES",
    "MAX_DEAL",
    "NO_CARD",
    "RESTART",
    "UNDO",
    "UNKNOWN",
    "BadDeal",
    "BadFile",
    "BadGame",
    "Deal",
    "Game",
    "IllegalMove",
    "MalformedMove",
    "Move",
    "Playback",
    "Position",
    "Record",
    "Refusal",
    "Score",
    "Table",
    "Undo",
    "UnknownGame",
    "commitment",
    "deck_of",
    "find_game",
    "forced_finish",
    "legal_moves",
    "parse_move",
    "play_back",
    "ranked",
    "read_move",
    "read_record",
    "safe_move",
]
