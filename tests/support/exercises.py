"""The browser's lessons and exercises, read by Node and judged by the engine."""

import json
import subprocess
from itertools import pairwise

from kabal_engine import parse_move
from kabal_engine.card import CARDS, rank_of, suit_of
from kabal_engine.choices import legal_moves
from kabal_engine.solver import Budget, solve
from kabal_web import STATIC

from .optional import program
from .tables import after, position

BUDGET = Budget(positions=4000)
READ = """
const [{lessons}, {exercisesOf}] = await Promise.all([import("./lessons.js"), import("./exercises.js")]);
const exercises = [...lessons().keys()].flatMap((game) => exercisesOf(game).map((it) => ({game, ...it})));
console.log(JSON.stringify({lessons: Object.fromEntries(lessons()), exercises}));
"""


def course():
    command = [program("node"), "--input-type=module", "--eval", READ]
    return json.loads(subprocess.run(command, cwd=STATIC / "js/learn", capture_output=True, check=True).stdout)


def laid(game, table):
    return position(game, *table["columns"], **{name: text for name, text in table.items() if name != "columns"})


def is_reached(goal, now):
    table, takes = now.table, now.game.takes
    built = (upper in takes[lower] for at in range(now.game.columns) for lower, upper in pairwise(table.face_up(at)))
    tests = {
        "hidden": lambda most: sum(table.hidden) <= most,
        "deepest": lambda most: max(table.hidden) <= most,
        "home": lambda name: table.foundations[suit_of(CARDS[name])] >= rank_of(CARDS[name]),
        "free": lambda least: table.free_cells >= least,
        "tidy": lambda _: all(built),
    }
    return all(tests[kind](value) for kind, value in goal.items())


def can_reach(goal, now, moves):
    if is_reached(goal, now):
        return True
    onward = (move for move in legal_moves(now) if move.kind not in ("undo", "restart"))
    return moves > 0 and any(can_reach(goal, now.after(move), moves - 1) for move in onward)


def fault_of(exercise):
    """What is wrong with the exercise, or None."""
    start, goal, solution = laid(exercise["game"], exercise["table"]), exercise["goal"], exercise["solution"]
    solved, tempted = after(start, " ".join(solution)), start.after(parse_move(exercise["tempting"]))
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
