"""Finishes the tables of new exercises: `python -m scripts.exercises`.

In js/learn/exercises.js, write `..` for each card that plays no part. This shuffles the unused cards into those places
until the solver proves that the solution wins and that the tempting move loses, and prints the table.
"""

import json
import re
from collections import Counter
from random import Random
from typing import Any

from kabal_engine.card import CARDS, NAMES, rank_of

from .proofs import course, fault_of

TRIES = 5000
OPEN = ".."


def unused_cards(table: dict[str, Any]) -> list[str]:
    named = re.findall(r"\b[2-9ATJQK][CDHS]\b", json.dumps(table))
    tops = {name[1]: rank_of(CARDS[name]) for name in table.get("home", "").split()}
    return [name for name in NAMES if name not in named and rank_of(CARDS[name]) > tops.get(name[1], 0)]


def filled(exercise: dict[str, Any]) -> str:
    """The table as JSON, or why none was found."""
    text, cards = json.dumps(exercise["table"]), unused_cards(exercise["table"])
    if text.count(OPEN) != len(cards):
        return f"{len(cards)} cards are left for {text.count(OPEN)} places"
    chance, faults = Random(exercise["id"]), Counter[str]()
    for _ in range(TRIES):
        chance.shuffle(cards)
        table = text
        for card in cards:
            table = table.replace(OPEN, card, 1)
        if not (fault := fault_of({**exercise, "table": json.loads(table)})):
            return table
        faults[fault] += 1
    return f"no table was found: {dict(faults)}"


if __name__ == "__main__":
    for each in course()["exercises"]:
        if OPEN in json.dumps(each["table"]):
            print(each["id"], filled(each), flush=True)
