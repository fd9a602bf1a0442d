"""The objects that several messages share."""

from typing import Annotated, Any, Final, Literal, Self, TypeAlias, cast, get_args

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from kabal_engine import Score, Table, Undo
from kabal_engine.card import CARDS, NAMES, NO_CARD, SUITS, UNKNOWN
from kabal_engine.wording import Sentence

from .open_values import Open
from .sentences import SERVER_SENTENCES

CardName: TypeAlias = Annotated[str, StringConstraints(pattern=r"^[A2-9TJQK][CDHS]$")]
# The values that this release knows. A request takes only these; a message wraps them in `Open`.
Kind: TypeAlias = Literal["race", "practice", "daily", "challenge", "ghost"]
Outcome: TypeAlias = Literal["won", "resigned", "timeout", "abandoned", "stopped"]
RoomKind: TypeAlias = Literal["private", "quick", "bot"]
Status: TypeAlias = Literal["ok", "held", "struck"]
Board: TypeAlias = Literal["fastest", "week", "daily", "rating", "streak"]
Level: TypeAlias = Literal["easy", "medium", "hard"]
Control: TypeAlias = Literal["take", "if_free", "none", "account"]
RequestId: TypeAlias = Annotated[str, StringConstraints(max_length=64)] | Annotated[int, Field(ge=0, lt=2**53)]
_HOLDS: Final = {english: key for key, english in SERVER_SENTENCES.items() if key.startswith("held.")}


def is_practice(kind: str | None) -> bool:
    """Whether a run of that kind counts for nothing, and gives way to any other."""
    return kind in ("practice", "ghost")


def is_none(value: object) -> bool:
    return value is None


class Model(BaseModel):
    # Docstrings become the schema's descriptions, and from there the protocol reference.
    model_config = ConfigDict(use_attribute_docstrings=True, defer_build=True)


class Keyed(Model):
    """Holds a sentence in English. As with a refusal, a client translates it by `key` and `params`."""

    key: str = ""
    """Names the sentence. Show the English if you do not know the key."""
    params: dict[str, Any] = Field(default_factory=dict)
    """The values in the sentence. One that is itself a sentence is a `Phrase`."""


class Phrase(Keyed):
    """Words for people. As with a refusal, a client translates them by `key` and `params`."""

    message: str = ""
    """In English."""

    @property
    def sentence(self) -> Sentence:
        return Sentence.received(self.message, self.key, self.params)


def phrase(key: str, /, **params: Any) -> Phrase:
    return phrase_of(Sentence.of(key, **params))


def phrase_of(text: str) -> Phrase:
    return Phrase(**text.nested) if isinstance(text, Sentence) else Phrase(message=text)


def stored_reason(reason: str | None) -> str | None:
    """A `Sentence` if the server gave it, and as it is if a person did."""
    return Sentence.of(_HOLDS[reason]) if reason in _HOLDS else reason


def _reason_phrase(finish: dict[str, Any]) -> Phrase | None:
    reason = stored_reason(finish.get("reason"))
    return phrase_of(reason) if isinstance(reason, Sentence) else None


class Player(Model):
    """Who someone is."""

    id: str
    name: str
    bot: bool = False
    """Whether this is a program. Always show it."""


class Settings(Model):
    """The terms of a contest."""

    undo: Open[Undo] = "free"
    limit_ms: int = 900_000
    """How long a run may last."""
    grace_ms: int = 60_000
    """In a race, how long the others have after the first win."""

    @property
    def engine_undo(self) -> Undo:
        """The rule to give the engine. One that we do not know is left to the server, so we forbid nothing."""
        return cast(Undo, self.undo) if self.undo in get_args(Undo) else "free"


class TableView(Model):
    """A table as its player sees it."""

    columns: list[list[CardName | None]]
    """Each column from its deepest card to its exposed one. `null` is a face-down card."""
    cells: list[CardName | None]
    """`null` is an empty cell."""
    foundations: dict[str, int]
    """For each of `C`, `D`, `H` and `S`, how many cards its foundation holds."""
    stock: int
    """How many cards are left to deal."""

    @classmethod
    def of(cls, table: Table) -> Self:
        """The only way from a table to the wire, so the only place that has to hide cards."""
        seen = table.seen()
        return cls(
            columns=[[None if card == UNKNOWN else NAMES[card] for card in column] for column in seen.columns],
            cells=[None if card == NO_CARD else NAMES[card] for card in seen.cells],
            foundations=dict(zip(SUITS, seen.foundations, strict=True)),
            stock=len(seen.stock),
        )

    def table(self) -> Table:
        return Table(
            columns=tuple(bytes(CARDS[name] if name else UNKNOWN for name in column) for column in self.columns),
            hidden=bytes(column.count(None) for column in self.columns),
            cells=bytes(CARDS[name] if name else NO_CARD for name in self.cells),
            foundations=bytes(self.foundations[suit] for suit in SUITS),
            stock=bytes([UNKNOWN]) * self.stock,
        )


class PlayedMove(Model):
    """A move that was accepted."""

    move: str
    shown: list[CardName]
    """The cards that it turned up or dealt, by column from left to right."""


class Seat(Player):
    """A player in a room."""

    ready: bool
    away: bool = False
    """Whether their connection has dropped."""
    racing: bool = False
    """Whether they are an entrant of the race that is under way."""


class OpenChallenge(Model):
    """A challenge that friends can still take on."""

    code: str
    game: str


class PlayerProgress(Model):
    """How far a player has come."""

    id: str
    foundation: int
    """Cards on the foundations now."""
    moves: int


class Entrant(Player):
    """A player in a contest."""

    foundation: int = 0
    moves: int = 0
    outcome: Open[Outcome] | None = None
    """`null` while their run is live."""
    status: Open[Status] = "ok"
    """As in their run's `finished`."""


class Finish(Model):
    """How a run ended."""

    contest: str
    run: str
    player: str
    name: str
    bot: bool = False
    outcome: Open[Outcome]
    """`abandoned`: its player was away too long. `stopped`: a ruling in its tournament ended it."""
    ms: int
    """How long the run lasted."""
    moves: int
    foundation: int
    """The most cards that it ever had on the foundations."""
    foundation_ms: int = 0
    """The time at which it first had that many. For a win, this is the same as `ms`."""
    only_free_cards: bool = False
    """Whether it had cards home, but no more than autoplay takes from the opening table. It ranks as none."""
    status: Open[Status] = "ok"
    """A run is on no leaderboard if it is `held` for review, or `struck`. `struck` ranks last."""
    reason: str | None = None
    """A sentence that says why the run is held or struck. Only its player and those who rule on it are given it."""
    reason_phrase: Phrase | None = Field(default_factory=_reason_phrase, exclude_if=is_none)
    """`reason` for translating, unless a person wrote it."""

    @property
    def score(self) -> Score:
        """As it ranks."""
        return Score(self.moves, self.foundation, self.foundation_ms).beyond(self.foundation * self.only_free_cards)


class RatingChange(Model):
    """What a rated duel did to a player's rating."""

    before: int
    after: int
    provisional: bool
    """Whether it is still unsettled. Show it with a question mark."""


class Standing(Finish):
    """A run's place in its contest."""

    rank: int
    """Exact ties share a rank: 1, 2, 2, 4."""
    rating: RatingChange | None = None


class Ghost(Player):
    """An earlier player of a challenge."""

    outcome: Open[Outcome]
    ms: int
    track: list[tuple[int, int]]
    """Each time in milliseconds at which their number of cards on the foundations changed, and that number."""

    def home_at(self, ms: float) -> int:
        return next((home for when, home in reversed(self.track) if when <= ms), 0)
