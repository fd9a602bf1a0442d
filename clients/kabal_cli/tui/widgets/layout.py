"""Where each card goes on the screen. Any table fits 58 by 22 characters, and a larger space is put to use."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from textual.geometry import Region

from kabal_engine import Game, Table
from kabal_engine.card import NO_CARD, SUITS, UNKNOWN, Card, card_of
from kabal_engine.rules import CELL, FOUNDATION, STOCK


class Spot(NamedTuple):
    """The part of the screen that shows one card, or an empty place."""

    region: Region
    pile: int
    card: Card
    """UNKNOWN if it is face down, NO_CARD if there is none."""
    covered: bool = False


@dataclass(frozen=True)
class Layout:
    spots: list[Spot]
    zones: dict[int, Region]
    """Where a card may be dropped to go on each pile."""
    labels: dict[int, Region]
    """Where each pile's keys are written."""

    def spot_at(self, x: int, y: int) -> Spot | None:
        return next((spot for spot in self.spots if spot.region.contains(x, y)), None)

    def pile_at(self, x: int, y: int) -> int | None:
        return next((pile for pile, zone in self.zones.items() if zone.contains(x, y)), None)


def lay_out(game: Game, table: Table, width: int, height: int) -> Layout:
    """With cells, the foundations run down the left; with a stock, they share the top row with it."""
    lanes = max(game.columns, game.cells) + bool(game.cells)
    pitch = max(6, min(width // lanes, 12))
    card_width = pitch - 1 - (pitch % 2) if pitch > 8 else pitch - 1
    left = max(0, (width - lanes * pitch + pitch - card_width) // 2)
    cramped = height < 25 and (game.cells or max(map(len, table.columns)) > 2 * height)
    tall = 1 if cramped else 5 if height >= 34 and card_width >= 9 else 3
    gap = int(height >= 30)

    def box(lane: int, y: int, rows: int = tall) -> Region:
        return Region(left + lane * pitch, y, card_width, rows)

    piles: dict[int, tuple[Region, Card]] = {}
    top, full = 2 * gap + tall + 2, max(tall, 3)
    for suit, rank in enumerate(table.foundations):
        place = box(0, top + suit * (full + 1), full) if game.cells else box(lanes - len(SUITS) + suit, gap + 1)
        piles[FOUNDATION + suit] = place, card_of(rank, suit) if rank else NO_CARD
    piles |= {CELL + index: (box(1 + index, gap + 1), card) for index, card in enumerate(table.cells)}
    if game.stock:
        piles[STOCK] = box(0, gap + 1), UNKNOWN if table.stock else NO_CARD

    spots = [Spot(region, pile, card) for pile, (region, card) in piles.items()]
    areas = {pile: region for pile, (region, _) in piles.items()}
    for index, column in enumerate(table.seen().columns):
        areas[index] = box(index + bool(game.cells), top, height - top)
        spots += _column(index, column, areas[index], full)
    return Layout(
        spots,
        zones={pile: area.grow((1, pitch - card_width, 0, 0)) for pile, area in areas.items()},
        labels={pile: Region(area.x, area.y - 1, card_width, 1) for pile, area in areas.items()},
    )


def _column(pile: int, cards: bytes, area: Region, tall: int) -> Iterator[Spot]:
    x, y, width, rows = area
    if not cards:
        yield Spot(Region(x, y, width, tall), pile, NO_CARD)
        return
    # A column that is longer than the screen has its deepest cards side by side, to be read across.
    excess, most_across = len(cards) - rows, (width - 1) // 2
    while excess > 0 and len(cards) > 1:
        rows_to_pack = area.bottom - y - 1
        across = min(2 if excess <= rows_to_pack else most_across, excess + 1, len(cards) - 1)
        step = width // across
        yield from (Spot(Region(x + place * step, y, step, 1), pile, cards[place], True) for place in range(across))
        cards, y, excess = cards[across:], y + 1, excess - across + 1
    roomy = tall > 3 and 2 * (len(cards) - 1) + tall <= area.bottom - y
    for card in cards[:-1]:
        shown = 2 if roomy and card != UNKNOWN else 1
        yield Spot(Region(x, y, width, shown), pile, card, True)
        y += shown
    yield Spot(Region(x, y, width, max(1, min(tall, area.bottom - y))), pile, cards[-1])
