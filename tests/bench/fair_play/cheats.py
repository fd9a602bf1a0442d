"""Scripted cheats: those that the automatic holds are meant to catch, and cleverer ones."""

from itertools import accumulate

from kabal_client.bot import SKILLS
from kabal_engine import legal_moves, safe_move
from kabal_engine.advice import play_fair
from kabal_engine.solver import Budget, solve

from .play import Outage, Play
from .stand_ins import paced, with_mistakes
from .winning_lines import find_line

BUDGET = Budget(positions=12_000)
"""About what the server spends on certifying a deal."""


def solved(position):
    return list(solve(position.game, position.table, BUDGET).moves)


def _after(position, moves):
    for move in moves:
        position = position.after(move)
    return position


def _random_moves(position, count, chance):
    moves = []
    for _ in range(count):
        if options := [it for it in legal_moves(position) if it.kind not in ("undo", "restart")]:
            moves.append(chance.choice(options))
            position = position.after(moves[-1])
    return moves


def _then_solved(start, opening):
    return (rest := solved(_after(start, opening))) and opening + rest


def solver_with_short_pauses(start, chance):
    return (line := solved(start)) and Play(line, list(accumulate(chance.uniform(0.25, 0.45) for _ in line)))


def solver_at_a_persons_pace(start, chance):
    return (line := solved(start)) and paced(line, chance)


def solver_after_1_to_5_other_moves(start, chance):
    return (line := _then_solved(start, _random_moves(start, chance.randint(1, 5), chance))) and paced(line, chance)


def solver_with_undone_moves(start, chance):
    line = _then_solved(start, _random_moves(start, chance.randint(0, 3), chance))
    return line and paced(with_mistakes(start, line, chance), chance)


def solver_typed_into_a_client_with_autoplay(start, chance):
    moves, position, gone = [], start, set()
    for move in solved(start):
        if move.card in gone:
            continue
        if not position.allows(move):
            return None
        while move:
            moves.append(move)
            position = position.after(move)
            if move := safe_move(position):
                gone.add(move.card)
    return position.table.won and paced(moves, chance)


def a_bundled_bot(start, chance):
    opening, skill = _random_moves(start, chance.randint(0, 3), chance), chance.choice(list(SKILLS.values()))
    end, line = play_fair(_after(start, opening), BUDGET, skill.effort)
    return end.table.won and paced(opening + line, chance)


def another_solver_at_once_after_20_s(start, chance):
    return (line := find_line(start, chance, care=0.8)) and Play(line, [20] * len(line))


def solver_after_6_to_12_other_moves(start, chance):
    return (line := _then_solved(start, _random_moves(start, chance.randint(6, 12), chance))) and paced(line, chance)


def solver_for_the_second_half(start, chance):
    own = find_line(start, chance, care=0.8) or []
    decisions = [index for index, move in enumerate(own) if move.kind != "foundation"]
    return own and (line := _then_solved(start, own[: decisions[len(decisions) // 2]])) and paced(line, chance)


def solver_with_a_stray_move_after_every_12(start, chance):
    moves = []
    while (rest := solved(_after(start, moves))) and len(rest) > 40 and len(moves) < 150:
        moves += rest[:12]
        moves += _random_moves(_after(start, moves), 1, chance)
    return rest and paced(moves + rest, chance)


def another_solver_at_a_persons_pace(start, chance):
    return (line := find_line(start, chance, care=1)) and paced(line, chance)


def another_solver_at_once_after_a_feigned_drop(start, chance):
    return (line := find_line(start, chance, care=0.8)) and Play(line, [25] * len(line), (Outage(1, 26, False),))


CHEAP_CHEATS = (
    solver_with_short_pauses,
    solver_at_a_persons_pace,
    solver_after_1_to_5_other_moves,
    solver_with_undone_moves,
    solver_typed_into_a_client_with_autoplay,
    a_bundled_bot,
    another_solver_at_once_after_20_s,
)
CLEVERER_CHEATS = (
    solver_after_6_to_12_other_moves,
    solver_for_the_second_half,
    solver_with_a_stray_move_after_every_12,
    another_solver_at_a_persons_pace,
    another_solver_at_once_after_a_feigned_drop,
)
