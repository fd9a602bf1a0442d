import random
from collections import Counter
from dataclasses import replace
from itertools import count

import pytest

from kabal_engine import GAMES, RESTART, UNDO, Position, Table, legal_moves, parse_move, play_back
from kabal_engine.card import NO_CARD, PACK, rank_of, suit_of
from kabal_engine.solver import Budget, Solution, solve
from kabal_engine.solver.shortening import shorten
from tests.support.tables import position
from tests.support.walks import walk

EASTHAVEN, EIGHT_OFF, EASY = GAMES["easthaven"], GAMES["eight-off"], GAMES["eight-off-easy"]
BAKERS_GAME = replace(EASY, id="bakers-game", dealt=52, cells=4)
FREECELL = replace(BAKERS_GAME, id="freecell", building="alternate")
AMPLE = Budget(positions=50_000)


def wins(start, moves):
    playback = play_back(start, moves)
    return playback.refusal is None and playback.last.table.won and not {UNDO, RESTART} & set(moves)


def brute_force(start, limit, allowed=lambda table, move: True):
    """Whether any line of the engine's own legal moves wins, or None if there are too many tables to try."""
    seen, waiting = set(), [start._replace(undo="off")]
    while waiting and len(seen) < limit:
        now = waiting.pop()
        for move in legal_moves(now):
            if not allowed(now.table, move):
                continue
            following = now.after(move)
            table = following.table
            if table.won:
                return True
            columns = tuple(zip(table.columns, table.hidden, strict=True))
            key = columns if table.stock else frozenset(columns), frozenset(table.cells), table.stock
            if key not in seen:
                seen.add(key)
                waiting.append(following)
    return None if waiting else False


def late_position(game, seed, cards_left):
    chance = random.Random(seed)
    foundations = [13] * 4
    for _ in range(cards_left):
        foundations[chance.choice([suit for suit in range(4) if foundations[suit]])] -= 1
    cards = [card for card in PACK if rank_of(card) > foundations[suit_of(card)]]
    chance.shuffle(cards)
    if game.cells:
        # Cells rescue nearly any shuffle, unless the cards that the foundations want lie deepest.
        cards.sort(key=lambda card: rank_of(card) > foundations[suit_of(card)] + 1)
    aside = game.cells - chance.choice([0, 0, 0, 1]) if game.cells else chance.choice([0, 2, 3, game.columns + 1])
    rest, laid = bytes(cards[cards_left - aside :]), bytes(cards[: cards_left - aside])
    columns = tuple(laid[index :: game.columns] for index in range(game.columns))
    hidden = bytes(chance.randrange(len(column)) if game.face_down and column else 0 for column in columns)
    cells, stock = (rest.ljust(game.cells, bytes([NO_CARD])), b"") if game.cells else (b"", rest)
    table = Table(columns, hidden, cells, bytes(foundations), stock)
    return Position(game, table, table)


@pytest.mark.parametrize("game", [*GAMES.values(), BAKERS_GAME, FREECELL], ids=lambda game: game.id)
def test_wins_replay_through_the_engine(game):
    starts = [Position.start(game, deal) for deal in range(1, 6)]
    solutions = [(start, solve(game, start.table, Budget(positions=4000))) for start in starts]
    won = [(start, solution.moves) for start, solution in solutions if solution.verdict == "won"]
    assert len(won) >= 2
    assert all(wins(start, moves) for start, moves in won)


def test_a_game_in_progress_is_solved_from_where_it_stands():
    verdicts = Counter()
    for seed in range(20):
        *_, now = walk(seed, length=12)
        solution = solve(now.game, now.table, Budget(positions=2000))
        verdicts[solution.verdict] += 1
        assert wins(now, solution.moves) if solution.verdict == "won" else solution.moves == ()
    assert verdicts["won"] >= 10


def test_a_won_table_needs_no_moves():
    assert solve(EASTHAVEN, position("easthaven", home="KC KD KH KS").table, AMPLE) == Solution("won", ())


def test_the_same_table_gives_the_same_line():
    table = Table.dealt(EASTHAVEN, 1)
    assert solve(EASTHAVEN, table, AMPLE) == solve(EASTHAVEN, table, AMPLE)


def test_too_few_positions_give_unknown():
    assert solve(EIGHT_OFF, Table.dealt(EIGHT_OFF, 1), Budget(positions=10)) == Solution("unknown", ())


def test_too_little_time_gives_unknown():
    assert solve(EIGHT_OFF, Table.dealt(EIGHT_OFF, 1), Budget(seconds=3, clock=count().__next__)).verdict == "unknown"


def test_a_win_stands_when_time_runs_out_while_it_is_shortened():
    start, ticks = Position.start(EIGHT_OFF, 1), count()
    solve(EIGHT_OFF, start.table, Budget(seconds=10**9, clock=ticks.__next__))
    needed, ticks = next(ticks), count()
    solution = solve(EIGHT_OFF, start.table, Budget(seconds=needed - 40, clock=ticks.__next__))
    assert wins(start, solution.moves)
    assert next(ticks) < needed - 30


def test_seconds_need_a_clock():
    with pytest.raises(ValueError, match="clock"):
        Budget(seconds=1)


@pytest.mark.parametrize("deal", [465, 644])
def test_the_lost_eight_off_deals_are_proved_lost(deal):
    assert solve(EIGHT_OFF, Table.dealt(EIGHT_OFF, deal), AMPLE) == Solution("unwinnable", ())


@pytest.mark.parametrize(
    ("game", "cards_left"),
    [
        (EASTHAVEN, 30),
        (EIGHT_OFF, 40),
        (EASY, 40),
        # On a narrow table even a dozen cards can be lost, and in more ways.
        (replace(EASTHAVEN, columns=3), 12),
        (replace(EIGHT_OFF, columns=3, cells=2, dealt=50), 12),
        (replace(FREECELL, columns=3, cells=1), 14),
    ],
)
def test_verdicts_agree_with_brute_force(game, cards_left):
    confirmed = Counter()
    for seed in range(60):
        start = late_position(game, seed, cards_left)
        solution = solve(game, start.table, Budget(positions=500))
        if solution.verdict == "won":
            assert wins(start, solution.moves), seed
            confirmed["won"] += 1
        elif solution.verdict == "unwinnable":
            winnable = brute_force(start, limit=200)
            assert not winnable, seed
            confirmed["unwinnable"] += winnable is False
    assert confirmed["won"] >= 2 and confirmed["unwinnable"] >= 2


def test_a_card_comes_back_off_a_foundation_when_nothing_else_wins():
    start = position(
        "easthaven", "QC JD | 7S", "KD TS QS", "9D TD | KS", "6S 9S", "JS KH", "QH KC", "8S | QD", home="JC 8D JH 5S"
    )
    assert brute_force(start, 2000, lambda table, move: move.card not in table.foundation_tops()) is False
    assert wins(start, solve(EASTHAVEN, start.table, AMPLE).moves)


def test_the_stock_is_dealt_onto_empty_columns():
    start = position("easthaven", stock="KS KH QS", home="KC KD QH JS")
    moves = solve(EASTHAVEN, start.table, AMPLE).moves
    assert wins(start, moves) and len(moves) == 4


@pytest.mark.parametrize(
    ("line", "shortened"),
    [
        ("KS-c QS-c JS-f QS-f KS-f", "QS-c JS-f QS-f KS-f"),
        ("QS-c QS-2 JS-f QS-f KS-f", "QS-c JS-f QS-f KS-f"),
        ("TS-c TS-f QS-2 JS-f QS-f KS-f", "QS-2 JS-f QS-f KS-f"),
        ("QS-c JS-f QS-f KS-f", "QS-c JS-f QS-f KS-f"),
    ],
)
def test_shortening_takes_out_detours(line, shortened):
    start = position("eight-off", "JS QS", "KS", home="KC KD KH TS")
    moves = shorten(EIGHT_OFF, start.table, map(parse_move, line.split()), lambda: False)
    assert " ".join(map(str, moves)) == shortened
    assert wins(start, moves)
