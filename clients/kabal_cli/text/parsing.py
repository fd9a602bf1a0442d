"""Reads what a user types for a date, a deal, a number or a key. Each function raises Refusal."""

import re
from datetime import date
from typing import Literal

from kabal_engine import Refusal
from kabal_engine.deal import read_number
from kabal_engine.refusal import quoted


def read_date(text: str) -> str:
    try:
        return date.fromisoformat(text.strip()).isoformat()
    except ValueError:
        raise Refusal.of("bad_date.typed", text=quoted(text)) from None


def read_deal_range(text: str) -> range:
    first, dash, last = text.partition("-")
    numbers = range(read_number(first), read_number(last if dash else first) + 1)
    if not numbers:
        raise Refusal.of("bad_deal.backwards", text=quoted(text))
    return numbers


def read_room_deal(text: str) -> int | Literal["winnable", "any"]:
    word = text.strip().lower()
    return "winnable" if word == "winnable" else "any" if word == "any" else read_number(word)


def read_whole_number(text: str, least: int, most: int) -> int:
    if not (text.isascii() and text.isdigit() and least <= int(text) <= most):
        raise Refusal.of("bad_number", text=quoted(text), least=least, most=most)
    return int(text)


def read_key(text: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{64}", key := text.strip().lower()):
        raise Refusal.of("bad_key.typed")
    return key
