import pytest

from kabal_cli.analysis.compare.significance import holm_adjusted, mcnemar_p, wilson_interval


@pytest.mark.parametrize(
    ("won", "played", "interval"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1)), (81, 263, (0.2553, 0.3662))],
)
def test_wilsons_interval(won, played, interval):
    assert wilson_interval(won, played) == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(
    ("split", "p"), [((0, 0), 1), ((4, 4), 1), ((6, 0), 2 / 64), ((1, 9), 22 / 1024), ((50_000, 50_620), 0.051)]
)
def test_mcnemars_test_is_that_of_a_fair_coin(split, p):
    assert mcnemar_p(*split) == pytest.approx(p, rel=1e-3)


def test_holms_correction_keeps_the_order():
    assert holm_adjusted([0.04, 0.01, 0.03, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.9])
    assert holm_adjusted([0.6, 0.7]) == [1, 1]
