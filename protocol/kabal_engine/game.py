"""Games are data: one engine, the solver and every client read these descriptions."""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Final, Literal, TypeAlias, get_args

from .card import KING, PACK, Card, is_red, rank_of, suit_of
from .refusal import BadGame, UnknownGame, quoted
from .typed import unwrapped
from .wording import Sentence

Building: TypeAlias = Literal["alternate", "suit"]
EmptyColumn: TypeAlias = Literal["any", "king"]
SequenceLimit: TypeAlias = Literal["none", "cells"]

# Undo keeps a pile's number in one byte, and the notation has two digits for it.
MAX_COLUMNS: Final = 32
MAX_CELLS: Final = 32


@dataclass(frozen=True)
class Game:
    """Raises BadGame if it could not be dealt and played as described."""

    id: str
    title: str
    columns: int
    dealt: int
    """Cards dealt across the columns. The rest go to the cells, or to the stock if there are no cells."""
    face_down: bool
    """Whether all but the last card of each column start face down."""
    cells: int
    building: Building
    empty_column: EmptyColumn
    sequence_limit: SequenceLimit
    """`cells`: a sequence may hold one card more than there are free cells."""
    aliases: tuple[str, ...] = ()
    advice: tuple[str, ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        if not self.id or not self.title:
            raise BadGame.of("bad_game.unnamed")
        _check_word("building", self.building, get_args(Building))
        _check_word("empty_column", self.empty_column, get_args(EmptyColumn))
        _check_word("sequence_limit", self.sequence_limit, get_args(SequenceLimit))
        _check_count("columns", self.columns, 1, MAX_COLUMNS)
        _check_count("cells", self.cells, 0, MAX_CELLS)
        _check_count("dealt", self.dealt, 0, len(PACK))
        if self.face_down and self.dealt < self.columns:
            raise BadGame.of("bad_game.too_few_dealt", dealt=self.dealt, columns=self.columns)
        if 0 < self.cells < len(PACK) - self.dealt:
            raise BadGame.of("bad_game.too_few_cells", left=len(PACK) - self.dealt, cells=self.cells)

    @property
    def stock(self) -> int:
        return 0 if self.cells else len(PACK) - self.dealt

    @cached_property
    def takes(self) -> tuple[bytes, ...]:
        """For each card, the cards that may be built on it. Nothing builds on an unknown card."""
        known = [bytes(card for card in PACK if self._builds(card, base)) for base in PACK]
        return (*known, *[b""] * (256 - len(known)))

    def fills_empty(self, card: Card) -> bool:
        return self.empty_column == "any" or rank_of(card) == KING

    def _builds(self, card: Card, base: Card) -> bool:
        if rank_of(card) != rank_of(base) - 1:
            return False
        return suit_of(card) == suit_of(base) if self.building == "suit" else is_red(card) != is_red(base)


def _check_word(name: str, word: str, known: tuple[str, ...]) -> None:
    if word not in known:
        raise BadGame.of("bad_game.unknown_rule", field=name, given=quoted(str(word)), known=", ".join(known))


def _check_count(name: str, count: int, least: int, most: int) -> None:
    if not isinstance(count, int) or not least <= count <= most:
        raise BadGame.of("bad_game.out_of_range", field=name, least=least, most=most)


EASTHAVEN: Final = Game(
    id="easthaven",
    title="Easthaven",
    columns=7,
    dealt=21,
    face_down=True,
    cells=0,
    building="alternate",
    empty_column="any",
    sequence_limit="none",
    advice=(
        Sentence.of("advice.before_dealing"),
        Sentence.of("advice.turn_up"),
        Sentence.of("advice.shift_king"),
        Sentence.of("advice.empty_late"),
        Sentence.of("advice.last_deal"),
        Sentence.of("advice.no_rush"),
    ),
)

EIGHT_OFF: Final = Game(
    id="eight-off",
    title="Eight Off",
    columns=8,
    dealt=48,
    face_down=False,
    cells=8,
    building="suit",
    empty_column="king",
    sequence_limit="cells",
    aliases=("åtterkabal", "atterkabal"),
    advice=(
        Sentence.of("advice.aces_first"),
        Sentence.of("advice.few_cells"),
        Sentence.of("advice.column_or_cell"),
        Sentence.of("advice.short_sequences"),
        Sentence.of("advice.always_home"),
    ),
)

EIGHT_OFF_EASY: Final = replace(
    EIGHT_OFF, id="eight-off-easy", title="Eight Off (easy)", empty_column="any", aliases=()
)

GAMES: Final = {game.id: game for game in (EASTHAVEN, EIGHT_OFF, EIGHT_OFF_EASY)}


def _letters(name: str) -> str:
    return re.sub(r"[\s_()-]", "", unicodedata.normalize("NFKC", name).casefold())


_BY_NAME: Final = {_letters(name): game for game in GAMES.values() for name in (game.id, *game.aliases)}


def find_game(name: str) -> Game:
    """The game with this id or alias, whatever its letter case and spacing."""
    game = _BY_NAME.get(_letters(unwrapped(name)))
    if game is None:
        raise UnknownGame.of("unknown_game", name=quoted(name), games=", ".join(GAMES))
    return game
