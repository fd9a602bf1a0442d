"""The table's layout, however the pack is shared among the columns."""

import itertools
import json
import random
import subprocess
from pathlib import Path

import pytest

from kabal_engine import GAMES
from kabal_engine.card import NAMES
from kabal_protocol.listings import GameInfo
from tests.support.optional import program
from tests.support.screens import LEAST_RANK

# The table's own room, from that of a 320×568 phone in the queue to that of a large monitor.
ROOMS = [(315, 250), (315, 340), (347, 275), (355, 420), (513, 315), (763, 760), (1176, 780), (2203, 1310)]
LONGEST = {"easthaven": 52, "eight-off": 18}


def tables(game, rng):
    """Each length of one column, beside others as long as the rest of the pack allows, or shared out at random."""
    for length, greedy in itertools.product(range(1, LONGEST[game.id] + 1), (True, False)):
        pack, columns = list(NAMES[:52]), []
        for at in range(game.columns):
            count = length if at == 0 or greedy else rng.randint(0, length)
            cards, pack = pack[:count], pack[count:]
            hidden = 0 if game.cells else rng.randint(0, max(0, min(2, len(cards) - 1)))
            columns.append([None] * hidden + cards[hidden:])
        rng.shuffle(columns)
        yield {"columns": columns, "cells": [None] * game.cells, "foundations": dict.fromkeys("CDHS", 0), "stock": 0}


def overlap(one, other):
    return all(one[low] < other[low + 2] and other[low] < one[low + 2] for low in (0, 1))


@pytest.mark.parametrize("game", LONGEST)
def test_every_rank_is_large_enough_on_the_table_and_under_no_other_card(game):
    info = GameInfo.of(GAMES[game]).model_dump(mode="json")
    cases = [
        {"game": info, "table": table, "width": width, "height": height, "mirrored": mirrored}
        for table in tables(GAMES[game], random.Random(1))
        for (width, height), mirrored in itertools.product(ROOMS, (False, True))
    ]
    command = [program("node"), Path(__file__).with_name("lay-out.js")]
    layouts = json.loads(subprocess.check_output(command, input=json.dumps(cases), text=True))
    for case, layout in zip(cases, layouts, strict=True):
        about = (case["width"], case["height"], [len(it) for it in case["table"]["columns"]])
        spots = layout["spots"]
        boxes = [(it["x"], it["y"], it["x"] + it["width"], it["y"] + layout["tall"]) for it in spots]
        for at, (spot, (left, top, right, bottom)) in enumerate(zip(spots, boxes, strict=True)):
            assert 0 <= left < right <= case["width"] and bottom <= case["height"], about
            if spot["card"]:
                assert LEAST_RANK <= spot["sign"] < spot["width"] / 2, about
                signs = (left, top, right, top + 1.2 * spot["sign"])
                over = [box for it, box in zip(spots, boxes, strict=True) if it["pile"] != spot["pile"]]
                assert not any(overlap(signs, box) for box in [*over, *boxes[at + 1 :]]), about
