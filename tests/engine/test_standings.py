from kabal_engine import Score, ranked


def order(**scores):
    return [(rank, name) for rank, name in ranked(scores, scores.get)]


def test_a_score_is_the_most_cards_ever_home_and_when_that_first_was():
    assert Score.of([(10, 1), (20, 2), (30, 1), (40, 2), (50, 0)]) == Score(5, 2, 20)
    assert Score.of([]) == Score(0, 0, 0)


def test_winners_rank_by_time_and_then_by_fewer_moves():
    ranks = order(slow=Score(60, 52, 9001), wordy=Score(99, 52, 9000), neat=Score(98, 52, 9000))
    assert ranks == [(1, "neat"), (2, "wordy"), (3, "slow")]


def test_the_others_follow_by_cards_and_then_by_how_soon():
    ranks = order(few=Score(1, 1, 5), late=Score(5, 51, 20), soon=Score(900, 51, 10), won=Score(5000, 52, 86_400_000))
    assert ranks == [(1, "won"), (2, "soon"), (3, "late"), (4, "few")]


def test_ties_share_a_rank_and_keep_their_order():
    ranks = order(d=Score(0, 0, 0), c=Score(30, 9, 70), b=Score(10, 9, 70), a=Score(1, 10, 99))
    assert ranks == [(1, "a"), (2, "c"), (2, "b"), (4, "d")]
