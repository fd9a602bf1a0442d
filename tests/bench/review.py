"""What a review costs, how much it settles, and whether it tells a careless player from an unlucky one.

python -m tests.bench.review [--games N] [PLAYER ...]
"""

import argparse
import random
import statistics
import time
from collections import Counter
from itertools import count, islice

from kabal_engine import GAMES, Position, legal_moves, play_back
from kabal_engine.advice import advise
from kabal_engine.review import analyse
from kabal_engine.solver import Budget
from kabal_server.review.worker import budget

FIRST_DEAL = 5001


def careful(position, _):
    """The hard bot, which sees no hidden card."""
    return advise(position.game, position.table, Budget(20_000)).moves


def careless(position, chance):
    """The same, but one time in four it deals although it has something better to do."""
    deals = [move for move in legal_moves(position) if move.kind == "deal"]
    return deals if deals and chance.random() < 0.25 else careful(position, chance)


def aimless(position, chance):
    moves = [move for move in legal_moves(position) if move.kind not in ("undo", "restart")]
    return [chance.choice(moves)] if moves and len(position.trail) < 4 * 40 else []


def lost_games(game, player):
    for deal in count(FIRST_DEAL):
        opening = position = Position.start(GAMES[game], deal)
        moves, chance = [], random.Random(deal)
        while not position.table.won and (more := player(position, chance)):
            moves += more
            position = play_back(position, more).last
        if not position.table.won:
            yield deal, play_back(opening, moves).positions, moves


def finding(found):
    if found.finish:
        return "still winnable"
    if not found.turns:
        return "unwinnable deal" if found.verdicts[0] == "lost" else "cannot tell"
    turn = found.turns[0]
    return "cannot tell" if found.verdicts[turn.move] != "lost" else turn.odds.cause if turn.odds else "losing move"


PLAYERS = {"careful": ("easthaven", careful), "careless": ("easthaven", careless), "aimless": ("eight-off", aimless)}


def main(names, games):
    for game, player in map(PLAYERS.get, names):
        findings, seconds = Counter(), []
        for _, positions, moves in islice(lost_games(game, player), games):
            began = time.process_time()
            findings[finding(analyse(positions, moves, budget()))] += 1
            seconds.append(time.process_time() - began)
        cost = f"median {statistics.median(seconds):.2f} s, most {max(seconds):.2f} s of CPU"
        print(f"{game}, {player.__name__}: {dict(findings)}; {cost}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("players", nargs="*", default=list(PLAYERS), metavar="|".join(PLAYERS))
    options = parser.parse_args()
    main(options.players, options.games)
