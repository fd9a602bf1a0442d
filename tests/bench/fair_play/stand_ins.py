"""Simulated honest players. They are no recordings of people, and share nothing with the detector but the rules."""

from itertools import accumulate

from kabal_engine import legal_moves
from kabal_engine.move import RESTART, UNDO

from .play import Outage, Play
from .winning_lines import find_line


def paced(moves, chance, mean=None):
    """A look at the deal, and then uneven pauses. Cards go home as fast as autoplay sends them."""
    mean = mean or chance.uniform(1, 5)
    pauses = [
        0.06
        if move.kind == "foundation"
        else 0.2
        if move == UNDO
        else 0.3 + (mean - 0.3) * chance.lognormvariate(-0.5, 1)
        for move in moves
    ]
    return Play(moves, list(accumulate(pauses, initial=chance.uniform(1, 15)))[1:])


def with_mistakes(start, line, chance, share=0.2):
    """Now and then a few wrong moves, which are taken back."""
    moves, position = [], start
    for move in line:
        astray, wrong = position, []
        for _ in range(chance.randint(1, 4) if chance.random() < share else 0):
            if options := [it for it in legal_moves(astray) if it.kind not in ("undo", "restart", "foundation")]:
                wrong.append(chance.choice(options))
                astray = astray.after(wrong[-1])
        moves += [*wrong, *[UNDO] * len(wrong), move]
        position = position.after(move)
    return moves


def another_winning_line(start, chance):
    return (line := find_line(start, chance, chance.uniform(0.5, 1))) and paced(line, chance)


def a_quick_expert(start, chance):
    return (line := find_line(start, chance, care=1)) and paced(line, chance, mean=chance.uniform(0.6, 1))


def mistakes_undos_and_a_restart(start, chance):
    if not (line := find_line(start, chance, chance.uniform(0.5, 1))):
        return None
    first_try = line[: chance.randint(1, len(line) // 2)]
    return paced([*first_try, RESTART, *with_mistakes(start, line, chance)], chance)


def long_uneven_pauses(start, chance):
    return (line := find_line(start, chance, chance.uniform(0.5, 1))) and paced(line, chance, chance.uniform(5, 15))


def a_fast_finish(start, chance):
    """The last fifteen decisions have been worked out beforehand, and come five or so a second."""
    if not (line := find_line(start, chance, chance.uniform(0.5, 1))):
        return None
    rush = [index for index, move in enumerate(line) if move.kind != "foundation"][-15:][0]
    made = paced(line, chance).made[: rush + 1]
    pauses = [0.03 if move.kind == "foundation" else chance.uniform(0.15, 0.3) for move in line[rush + 1 :]]
    return Play(line, made + list(accumulate(pauses, initial=made[-1]))[1:])


def a_bad_link(start, chance):
    """A quick player, whose link stalls or breaks again and again while they play on."""
    if not (line := find_line(start, chance, chance.uniform(0.5, 1))):
        return None
    play, outages, now = paced(line, chance, mean=chance.uniform(0.6, 2)), [], 0
    while (now := now + chance.uniform(0.5, 20)) < play.made[-1]:
        length = chance.uniform(1, 45)
        outages.append(Outage(now, now := now + length, reconnects=length > 25 or chance.random() < 0.5))
    return play._replace(outages=tuple(outages))


STAND_INS = (
    another_winning_line,
    a_quick_expert,
    mistakes_undos_and_a_restart,
    long_uneven_pauses,
    a_fast_finish,
    a_bad_link,
)
