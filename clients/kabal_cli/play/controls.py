"""Turns keys and clicks into moves. It knows nothing of the screen, or of whether there is a server."""

from collections import deque
from typing import Final, Protocol

from kabal_engine import DEAL, RESTART, UNDO, Move, Position, Refusal, forced_finish, safe_move
from kabal_engine.card import NAMES, NO_CARD, RANKS, UNKNOWN, Card, card_of, rank_of
from kabal_engine.rules import CELL, FOUNDATION, STOCK
from kabal_engine.shortcuts import best_move

from ..text.language import t, tc
from ..text.server_words import refusal_text
from .take_back import just_took_back, undos_needed

COLUMN_KEYS: Final = "1234567890"
BEST_KEYS: Final = "qwertyuiop"
"""Each lies under its column's digit."""
CELL_KEYS: Final = "asdfghjkl"
FOUNDATION_KEYS: Final = "vbnm"
_TAKE_BACK_KEYS: Final = {"z": UNDO, "backspace": UNDO, "Z": RESTART}


class Playing(Protocol):
    position: Position

    @property
    def over(self) -> bool: ...

    @property
    def seq(self) -> int: ...

    @property
    def last_move(self) -> Move | None: ...

    @property
    def elapsed_ms(self) -> int: ...

    @property
    def awaiting_cards(self) -> bool: ...

    def play(self, move: Move) -> None: ...


def keys_of(pile: int) -> str:
    if pile == STOCK:
        return tc("name of a key", "space")
    if pile >= CELL:
        return FOUNDATION_KEYS[pile - FOUNDATION] if pile >= FOUNDATION else CELL_KEYS[pile - CELL]
    return f"{COLUMN_KEYS[pile]} {BEST_KEYS[pile]}"


class Controls:
    def __init__(self, playing: Playing, *, autoplay: bool) -> None:
        self.playing, self.autoplay = playing, autoplay
        self.held: int | None = None
        """The pile that has been picked up."""
        self.choices: list[Move] = []
        """Sequences of different lengths could go to the chosen empty column; the next key says which."""
        self.complaint = ""
        self._typed: deque[str] = deque()

    @property
    def held_cards(self) -> bytes:
        if self.held is None:
            return b""
        cards, takes = self._cards_in(self.held), self.playing.position.game.takes
        length = 1
        while length < len(cards) and cards[-length] in takes[cards[-length - 1]]:
            length += 1
        return cards[-length:]

    def press(self, key: str) -> None:
        self._typed.append(key)
        self.catch_up()

    def catch_up(self) -> None:
        """Act on the keys typed so far. One that depends on a card still turning up waits for it."""
        self._play_automatic()
        while self._typed and not self.playing.over and not self._must_wait(self._typed[0]):
            self.complaint = ""
            self._on_key(self._typed.popleft())

    def tap(self, pile: int, card: Card) -> None:
        self.let_go()
        if pile == STOCK:
            self._play(DEAL)
        elif card not in (NO_CARD, UNKNOWN):
            self._play_best(bytes([card]))

    def drop(self, card: Card, pile: int) -> None:
        self.let_go()
        if pile != STOCK:
            self._play(self._move_to(card, pile))

    def let_go(self) -> None:
        self.held, self.choices, self.complaint = None, [], ""

    def _must_wait(self, key: str) -> bool:
        pile = self._pile_of(key)
        if pile is None or pile == self.held or (self.held is None and key in BEST_KEYS + CELL_KEYS):
            return self.playing.awaiting_cards and key not in (*_TAKE_BACK_KEYS, "space")
        return UNKNOWN in self._cards_in(pile)

    def _on_key(self, key: str) -> None:
        held, pile, choices = self.held, self._pile_of(key), self.choices
        self.let_go()
        if key in _TAKE_BACK_KEYS:
            self._play(_TAKE_BACK_KEYS[key])
        elif choices:
            self._choose(choices, key)
        elif held is not None:
            self._put_down(held, pile, key)
        elif key == "space":
            self._play(DEAL)
        elif key == "enter":
            self._finish()
        elif pile is not None and not self._cards_in(pile):
            self.complaint = t("There is no card there.")
        elif pile is not None and key in BEST_KEYS + CELL_KEYS:
            self._play_best(self._cards_in(pile))
        else:
            self.held = pile

    def _put_down(self, held: int, pile: int | None, key: str) -> None:
        if not (cards := self._cards_in(held)):
            return
        if key == "space":
            self._play(Move("foundation", cards[-1]))
        elif key == "c":
            self._play(Move("cell", cards[-1]))
        elif key == "enter" or pile == held:
            self._play_best(cards)
        elif pile is not None:
            position, moves = self.playing.position, [self._move_to(card, pile) for card in cards]
            legal = [move for move in moves if position.allows(move)]
            if len(legal) > 1:
                self.held, self.choices = held, legal
                return
            # If none is legal, try the card that the player meant, so that the refusal is about that one.
            below = position.table.columns[pile][-1:] if pile < CELL else b""
            meant = [move for move in moves if below and move.card in position.game.takes[below[0]]]
            self._play((legal or meant or moves[-1:])[0])

    def _choose(self, choices: list[Move], key: str) -> None:
        rank = "T" if key in "01" else key.upper()
        chosen = choices if key in ("space", "enter") else [it for it in choices if RANKS[rank_of(it.card) - 1] == rank]
        if chosen:
            self._play(chosen[0])
        else:
            self.complaint = t("That is none of those cards, so nothing has moved.")

    def _play_best(self, cards: bytes) -> None:
        if move := best_move(self.playing.position, cards):
            self._play(move)
        else:
            self.complaint = t("{card} has nowhere to go.", card=NAMES[cards[-1]])

    def _finish(self) -> None:
        for move in forced_finish(self.playing.position):
            self.playing.play(move)

    def _play(self, move: Move) -> None:
        try:
            for _ in range(undos_needed(self.playing.position) if move == UNDO and self.autoplay else 1):
                self.playing.play(move)
        except Refusal as refusal:
            self.complaint = refusal_text(refusal)
            return
        self._play_automatic()

    def _play_automatic(self) -> None:
        wanted = self.autoplay and not self.playing.over and self.held is None
        if wanted and not just_took_back(self.playing.position, self.playing.last_move):
            while move := safe_move(self.playing.position):
                self.playing.play(move)
            self._finish()

    def _pile_of(self, key: str) -> int | None:
        game = self.playing.position.game
        rows = (
            (COLUMN_KEYS[: game.columns], 0),
            (BEST_KEYS[: game.columns], 0),
            (CELL_KEYS[: game.cells], CELL),
            (FOUNDATION_KEYS, FOUNDATION),
        )
        return next(
            (first + keys.index(key.lower()) for keys, first in rows if len(key) == 1 and key.lower() in keys), None
        )

    def _cards_in(self, pile: int) -> bytes:
        table = self.playing.position.table
        if pile >= FOUNDATION:
            rank = table.foundations[pile - FOUNDATION]
            return bytes([card_of(rank, pile - FOUNDATION)] if rank else [])
        return (
            table.cells[pile - CELL : pile - CELL + 1].strip(bytes([NO_CARD])) if pile >= CELL else table.face_up(pile)
        )

    @staticmethod
    def _move_to(card: Card, pile: int) -> Move:
        if pile >= FOUNDATION:
            return Move("foundation", card)
        return Move("cell", card, pile - CELL) if pile >= CELL else Move("column", card, pile)
