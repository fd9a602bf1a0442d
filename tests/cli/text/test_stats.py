from kabal_cli.text.listings import ladder_rows
from kabal_cli.text.stats import describe_calendar, describe_placing, month_after, sparkline
from kabal_protocol.listings import BoardEntry
from kabal_protocol.messages import Leaderboard
from kabal_protocol.parts import Finish
from kabal_protocol.stats import Calendar, CalendarDay, Placing


def test_a_sparkline_spans_its_values_and_keeps_its_ends():
    assert sparkline([1500, 1570, 1530]) == "▁█▄"
    assert sparkline([1500, 1500], in_ascii=True) == "=="
    assert sparkline([1800, *[1500] * 198, 1800], 10) == "█▁▁▁▁▁▁▁▁█"


def test_a_calendar_marks_each_day_and_lists_them_for_a_screen_reader():
    def daily(number, outcome=None, unranked=None, status="ok"):
        fields = {"run": "r", "contest": "c", "player": "p", "name": "ada", "ms": 1, "moves": 1, "foundation": 1}
        finish = outcome and Finish(outcome=outcome, status=status, **fields)
        return CalendarDay(
            date=f"2030-03-{number:02}", grade=None, closed=True, players=1, finish=finish, unranked=unranked
        )

    days = [
        daily(1, "won"),
        daily(2, "won"),
        daily(3, "resigned"),
        daily(4, "timeout", "won"),
        daily(5),
        daily(7, "won"),
        daily(8, "won", status="held"),
        daily(9, "won", status="struck"),
    ]
    calendar = Calendar(game="easthaven", month="2030-03", today="2030-03-14", first_month="2030-03", days=days)
    lines = describe_calendar(calendar).splitlines()
    assert lines[:4] == [
        "Dailies in March 2030",
        "Mo  Tu  We  Th  Fr  Sa  Su",
        "                 1*  2*  3x",
        " 4+  5-  6   7*  8x  9x 10",
    ]
    assert lines[-4:] == ["* won: 1-2, 7", "x not won: 3, 8-9", "+ won unranked: 4", "- not played: 5"]


def test_months_run_on_over_the_new_year():
    assert (month_after("2030-01", -1), month_after("2030-12", 1)) == ("2029-12", "2031-01")


def test_a_best_or_a_place_of_a_later_release_is_left_out():
    placing = Placing(
        run="r",
        game="easthaven",
        grade=None,
        practice=False,
        date=None,
        first_win=False,
        bests=[{"measure": "style", "previous": 1}, {"measure": "moves", "previous": 90}],
        fastest_ms=1,
        places=[{"among": "season", "rank": 1, "of": 2}],
    )
    assert describe_placing(placing) == ["A personal best! Your shortest win until now took 90 moves."]


def test_a_house_bot_stands_on_the_page_that_its_rating_falls_in():
    def names(ratings, before=None, after=None):
        entries = [
            BoardEntry.model_construct(rank=1, player="p", name=f"bot{it}", rating=it, provisional=False)
            for it in ratings
        ]
        marks = {"easy": 1200, "medium": 1500, "hard": 1800}
        page = Leaderboard.model_construct(entries=entries, before=before, after=after, marks=marks)
        return [row[1] for row in ladder_rows(page)[1:]]

    assert names([]) == ["hard house bot", "medium house bot", "easy house bot"]
    assert names([1700, 1400], after="more") == ["hard house bot", "bot1700", "medium house bot", "bot1400"]
    assert names([1300], before="more") == ["bot1300", "easy house bot"]
