"""The two ways to order the pack. Both are frozen for good: stored games depend on them."""

import re
from hashlib import sha256
from typing import Final, TypeAlias

from .card import NAMES, PACK
from .game import Game
from .refusal import BadDeal, quoted
from .typed import unwrapped

Deal: TypeAlias = int | str
"""A deal number, or the seed of a secret deal."""

MAX_DEAL: Final = 2**31 - 1
# A full stop is no separator here, for 1.000 may mean one.
_TYPED_NUMBER: Final = re.compile(
    r"(?:(?:deal|game):? ?)?(?:ms-? ?)?(?:(?:#|№|no\.?|nr\.?) ?)?([-+]?)(\d{1,20}|[1-9]\d{0,2}(?:[, _'’]\d{3}){1,6})",
    re.IGNORECASE,
)


def deck_of(deal: Deal) -> bytes:
    """The 52 cards in the order in which they are dealt."""
    return _numbered_deck(check_number(deal)) if isinstance(deal, int) else _secret_deck(check_seed(deal))


def commitment(game: Game, seed: str) -> str:
    """What a server publishes before a secret deal, so that it cannot change the deal afterwards."""
    return sha256(f"kabal/1/commit/{game.id}/{seed}".encode()).hexdigest()


def check_number(number: int) -> int:
    if not 1 <= number <= MAX_DEAL:
        raise BadDeal.of("bad_deal.out_of_range", most=MAX_DEAL)
    return number


def read_number(text: str) -> int:
    """A deal number as a person writes it, such as 617, #617, ms617 or 1,000."""
    found = _TYPED_NUMBER.fullmatch(re.sub(r"\d", lambda digit: str(int(digit[0])), unwrapped(text)))
    if not found:
        raise BadDeal.of("bad_deal.not_a_number", text=quoted(text), most=MAX_DEAL)
    return check_number(int(found[1] + re.sub(r"\D", "", found[2])))


def check_seed(seed: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{64}", seed):
        raise BadDeal.of("bad_deal.not_a_seed", text=quoted(seed, 70))
    return seed


def _numbered_deck(number: int) -> bytes:
    """Microsoft FreeCell's shuffle, so that deal numbers mean the same in other programs."""
    remaining, deck, state = list(PACK), bytearray(), number
    while remaining:
        state = (214013 * state + 2531011) % 2**31
        index = (state >> 16) % len(remaining)
        remaining[index], remaining[-1] = remaining[-1], remaining[index]
        deck.append(remaining.pop())
    return bytes(deck)


def _secret_deck(seed: str) -> bytes:
    return bytes(sorted(PACK, key=lambda card: sha256(f"kabal/1/deck/{seed}/{NAMES[card]}".encode()).digest()))
