"""How the training goes, from the first game to the last."""

from collections.abc import Iterator
from typing import Final, NamedTuple

_FIRST_COURSE_GAMES: Final = 450_000
GAMES: Final = 670_000
_LESSONS_A_COURSE: Final = 100


class Lesson(NamedTuple):
    """A stretch of games with the same settings. learning.c has the same fields, in the same order."""

    games: int
    effort: int
    """How many tables each search judges."""
    rivals: int
    """How many other endings are tried beside the best, on the same new cards. At most 2."""
    deep_effort: int
    deep_share: float
    """The share of tables that are searched again with `deep_effort`, to learn the order of steps from."""
    replays: float
    """How many times each decision is learnt from, on average."""
    rate: float
    decay: float
    """The network's learning rate and weight decay."""
    shared_error: float
    """The weight of the error that rivals share, which is mostly the luck of the cards."""
    order_rate: float
    temperature: float
    """The learning rate for the order of steps, and the gap in promise that makes one step e times as likely."""
    consolation: float
    """What a lost game is worth at best. It gives a player that never wins something to learn."""


def courses(games: int) -> list[list[Lesson]]:
    """Each course starts from the weights that the one before it made, and lowers its learning rates to zero."""
    first = games * _FIRST_COURSE_GAMES // GAMES
    return [
        [_first_lesson(count, done) for count, done in _portions(first)],
        [_second_lesson(count, done) for count, done in _portions(games - first)],
    ]


def _portions(games: int) -> Iterator[tuple[int, float]]:
    """Each lesson's games, and how much of the course comes before it."""
    count = min(_LESSONS_A_COURSE, games)
    for number in range(count):
        yield games * (number + 1) // count - games * number // count, number / count


def _first_lesson(games: int, done: float) -> Lesson:
    return Lesson(
        games=games,
        effort=round(15 + 20 * done),
        rivals=0 if done < 0.45 else 2,
        deep_effort=150,
        deep_share=0.04,
        replays=3,
        rate=0.001 * (1 - done),
        decay=0.03,
        shared_error=0.3,
        order_rate=0.006 * (1 - done) ** 2,
        temperature=0.35,
        consolation=0 if done else 0.5,
    )


def _second_lesson(games: int, done: float) -> Lesson:
    return _first_lesson(games, done)._replace(
        effort=40,
        rivals=2,
        deep_effort=300,
        deep_share=0.03,
        replays=4,
        # The opening lesson only gathers games, so that the first updates are not all drawn from a handful.
        rate=0.0003 * (1 - done) if done else 0,
        shared_error=0.15,
        order_rate=0.001 * (1 - done),
        consolation=0,
    )
