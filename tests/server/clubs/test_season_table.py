from collections import Counter
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from kabal_server.clubs.season_table import dropped_from, points_by_rank, season_table


@given(st.lists(st.integers(1, 6), min_size=1, max_size=30))
def test_a_tournament_gives_out_the_square_of_its_field(ranks):
    points = points_by_rank(Counter(ranks))
    assert sum(points[rank] for rank in ranks) == len(ranks) ** 2
    assert all(points[better] > points[worse] for better, worse in combinations(sorted(points), 2))


@given(st.lists(st.dictionaries(st.sampled_from("abcd"), st.integers(1, 9)), max_size=6), st.integers(1, 4))
def test_no_choice_of_events_beats_the_one_made(events, best):
    table = season_table(events, best)
    for line in table:
        scores = [event.get(line.player, 0) for event in events]
        assert line.points == max(map(sum, combinations(scores, min(best, len(scores)))))
        dropped = dropped_from([it or None for it in scores], best)
        assert line.points == sum(it for place, it in enumerate(scores) if place not in dropped)
        assert line.rank == 1 + sum(other.points > line.points for other in table)
