"""The browser's lessons and exercises, read by Node and judged by the engine."""

import json
import subprocess
from collections.abc import Callable
from functools import reduce
from itertools import pairwise
from typing import Any, TypeAlias

from kabal_engine import GAMES, Position, Table, parse_move
from kabal_engine.card import CARDS, NO_CARD, SUITS, rank_of, suit_of
from kabal_engine.choices import legal_moves
from kabal_engine.solver import Budget, solve
from kabal_web import STATIC

Fields: TypeAlias = dict[str, Any]

BUDGET = Budget(positions=4000)
READ = """
const [{lessons}, {exercisesOf}] = await Promise.all([import("./lessons.js"), import("./exercises.js")]);
const exercises = [...lessons().keys()].flatMap((game) => exercisesOf(game).map((it) => ({game, ...it})));
console.log(JSON.stringify({lessons: Object.fromEntries(lessons()), exercises}));
"""


def course(node: str = "node") -> Any:
    command = [node, "--input-type=module", "--eval", READ]
    return json.loads(subprocess.run(command, cwd=STATIC / "js/learn", capture_output=True, check=True).stdout)


def laid(game_id: str, drawn: Fields) -> Position:
    """The position of a table in the form that js/learn/drawn-table.js reads."""

    def read(text: str) -> bytes:
        return bytes(CARDS[name] for name in text.split() if name != "|")

    game, texts = GAMES[game_id], drawn["columns"]
    cells, home, stock = (read(drawn.get(part, "")) for part in ("cells", "home", "stock"))
    hidden = bytes(len(read(text.rpartition("|")[0])) for text in texts)
    ranks = {suit_of(card): rank_of(card) for card in home}
    foundations = bytes(ranks.get(suit, 0) for suit in range(len(SUITS)))
    table = Table(tuple(map(read, texts)), hidden, cells.ljust(game.cells, bytes([NO_CARD])), foundations, stock)
    return Position(game, table, table)


def is_reached(goal: Fields, now: Position) -> bool:
    table, takes = now.table, now.game.takes
    built = (upper in takes[lower] for at in range(now.game.columns) for lower, upper in pairwise(table.face_up(at)))
    tests: dict[str, Callable[[Any], bool]] = {
        "hidden": lambda most: sum(table.hidden) <= most,
        "deepest": lambda most: max(table.hidden) <= most,
        "home": lambda name: table.foundations[suit_of(CARDS[name])] >= rank_of(CARDS[name]),
        "free": lambda least: table.free_cells >= least,
        "tidy": lambda _: all(built),
    }
    return all(tests[kind](value) for kind, value in goal.items())


def can_reach(goal: Fields, now: Position, moves: int) -> bool:
    if is_reached(goal, now):
        return True
    onward = (move for move in legal_moves(now) if move.kind not in ("undo", "restart"))
    return moves > 0 and any(can_reach(goal, now.after(move), moves - 1) for move in onward)


def fault_of(exercise: Fields) -> str | None:
    """What is wrong with the exercise, or None."""
    start, goal, solution = laid(exercise["game"], exercise["table"]), exercise["goal"], exercise["solution"]
    solved = reduce(Position.after, map(parse_move, solution), start)
    tempted = start.after(parse_move(exercise["tempting"]))
    if not is_reached(goal, solved):
        return "the solution misses the goal"
    if solve(start.game, tempted.table, BUDGET).verdict != "unwinnable":
        return "the tempting move is not proved to lose"
    if solve(start.game, solved.table, BUDGET).verdict != "won":
        return "the solution is not proved to win"
    if can_reach(goal, start, len(solution) - 1):
        return "there is a shorter solution"
    if can_reach(goal, tempted, len(solution) - 1):
        return "the tempting move reaches the goal too"
    return None
