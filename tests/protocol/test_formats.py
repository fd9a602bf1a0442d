from hypothesis import given
from hypothesis import strategies as st

from kabal_engine import Score
from kabal_protocol.tournaments.formats import arena, cup, knockout, series
from kabal_protocol.tournaments.formats.table import Line, compare, places

scores = st.builds(Score, st.integers(0, 2), st.sampled_from([0, 1, 52]), st.integers(0, 2))
results = st.none() | scores
WIN, LOSS = Score(80, 52, 1000), Score(5, 1, 10)


@given(st.lists(results, max_size=30))
def test_a_rounds_points_are_those_of_every_pair_and_add_up(played):
    points = list(series.round_points(dict(enumerate(played))).values())
    assert points == [sum(compare(own, it) + 1 for it in played) - 1 if own else 0 for own in played]
    absent = played.count(None)
    assert sum(points) == len(played) * (len(played) - 1) - absent * (absent - 1)


@given(st.integers(1, 70), st.sampled_from([1, 3, 5]), st.randoms())
def test_a_bracket_of_any_size_ends_with_one_winner(size, best_of, random):
    seeds, duels = [f"p{number}" for number in range(size)], []
    while not (matches := knockout.bracket(seeds, best_of, duels))[-1].winner:
        for match in (it for it in matches if all(it.players) and not it.winner):
            outcome = random.choice([(WIN, LOSS), (LOSS, WIN), (None, LOSS)])
            duels.append(knockout.Duel(match.round, match.slot, dict(zip(match.players, outcome, strict=True))))
    stages = knockout.stages(matches)
    assert (sorted(stages), list(stages.values()).count(max(stages.values()))) == (sorted(seeds), 1)
    assert sum(not match.bye for match in matches) == size - 1
    byes = [match.winner for match in matches if match.bye]
    assert sorted(byes) == sorted(seeds[: len(byes)])


@given(st.integers(1, 9))
def test_the_first_two_seeds_can_meet_only_in_the_final(rounds):
    order = knockout.seed_order(rounds)
    assert sorted(order) == list(range(2**rounds))
    assert order.index(0) < len(order) // 2 <= order.index(1)


@given(st.lists(st.tuples(results, results), max_size=12))
def test_an_arena_gives_points_only_for_a_card_home_and_doubles_them_after_two_wins(duels):
    line = Line("ada")
    for own, rival in duels:
        arena.count_duel(line, own, rival)
    won = [compare(own, rival) == 1 and own.foundation > 0 for own, rival in duels]
    for number, ((own, rival), points) in enumerate(zip(duels, line.scores, strict=True)):
        plain = {1: 2, 0: 1, -1: 0}[compare(own, rival)] if own and own.foundation else 0
        assert points == plain * (2 if won[:number][-2:] == [True, True] else 1)
    assert line.points == sum(line.scores)


@given(st.integers(2, 15), st.randoms())
def test_arena_pairing_starves_nobody(size, random):
    """Duels last up to 20 s, and places change at random. With an odd number, someone must await a finish."""
    free_at, last_rival = dict.fromkeys(map(str, range(size)), 0), {}
    for now in range(0, 200_000, 1000):
        places = dict(zip(free_at, random.sample(range(size), size), strict=True))
        waiting = [
            arena.Waiting(it, places[it], since, last_rival.get(it)) for it, since in free_at.items() if since <= now
        ]
        assert all(now - it.since <= arena.PATIENCE_MS + 21_000 for it in waiting)
        pairs = list(arena.pairs(waiting, now, others_playing=len(waiting) < size))
        assert len({it.player for pair in pairs for it in pair}) == 2 * len(pairs)
        for one, other in pairs:
            assert one.last_rival != other.player or size == 2 or now - one.since >= arena.PATIENCE_MS
            for player, rival in ((one, other), (other, one)):
                free_at[player.player], last_rival[player.player] = now + random.randint(1, 20) * 1000, rival.player


def test_every_third_tie_in_a_row_gives_a_duel_to_the_better_seed():
    def match_after(*results, **rules):
        duels = [knockout.Duel(1, 0, {"ada": own, "bob": rival}) for own, rival in results]
        (match,) = knockout.bracket(["bob", "ada"], 3, duels, **rules)
        return match.wins, match.ties, match.by_seed, match.again

    tie = (LOSS, LOSS)
    assert match_after(tie, tie) == ([0, 0], 2, False, "tie")
    assert match_after(tie, tie, (None, None)) == ([1, 0], 0, True, None)
    assert match_after(tie, tie, (WIN, LOSS), tie) == ([0, 1], 1, False, "tie")
    assert match_after(*[tie] * 6)[0] == [2, 0]
    assert match_after(*[tie] * 6, breaks_ties=False)[0] == [0, 0]


def test_a_cut_is_split_by_cards_and_then_by_a_lot_in_which_the_order_of_entry_plays_no_part():
    def cut(qualifiers, lot, order=1):
        figures = {"ada": (9, 1), "bob": (4, 30), "cy": (4, 20), "di": (4, 20), "ed": (0, 50)}
        lines = [Line(name, points, cards=cards) for name, (points, cards) in figures.items()]
        return cup.qualify(lines[::order], qualifiers, lot), [line.cut for line in lines]

    assert cut(1, "x") == (["ada"], [None] * 5)
    assert cut(2, "x") == (["ada", "bob"], [None, "cards", "cards", "cards", None])
    assert cut(3, "x")[1] == [None, "cards", "lot", "lot", None]
    assert all(cut(3, lot) == cut(3, lot, order=-1) for lot in "abcdefgh")
    assert {cut(3, lot)[0][2] for lot in "abcdefgh"} == {"cy", "di"}


def test_first_place_stays_empty_in_a_bracket_with_no_champion():
    def ranks(*stages):
        return list(places([Line(str(it), stage=stage) for it, stage in enumerate(stages)], unwon=True).values())

    assert (ranks(2, 1), ranks(2, 2, 1, 1), ranks(2, 1, 1, 1)) == ([2, 3], [2, 2, 3, 3], [2, 3, 3, 3])
