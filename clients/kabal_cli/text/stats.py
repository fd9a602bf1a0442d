"""How a player is getting on, in words: win rates, bests, ratings, a calendar of dailies, and what a run achieved."""

from calendar import Calendar as MonthLayout
from collections.abc import Sequence
from datetime import date
from typing import Final

from babel.dates import format_skeleton, get_day_names

from kabal_protocol.stats import BeatenBest, Best, Calendar, CalendarDay, GameStats, Place, Placing, RatingPoint

from .contests import rating, title
from .formatting import Rows, clock, columns, day, percent, without_empty_columns
from .language import headings, language, t, tc, tn
from .words import in_words, with_grade

_MARKS: Final = {
    "*": tc("calendar", "won"),
    "x": tc("calendar", "not won"),
    "+": t("won unranked"),
    "-": t("not played"),
}
SPARKLINE_WIDTH: Final = 30


def sparkline(values: Sequence[int], width: int = SPARKLINE_WIDTH, *, in_ascii: bool = False) -> str:
    """Of more values than fit, it shows an even selection, with the first and the last."""
    levels = "_.-=+*#" if in_ascii else "▁▂▃▄▅▆▇█"
    if len(values) > width:
        values = [values[round(place * (len(values) - 1) / (width - 1))] for place in range(width)]
    low, high = min(values), max(values)
    heights = [(value - low) / (high - low) if high > low else 0.5 for value in values]
    return "".join(levels[round(height * (len(levels) - 1))] for height in heights)


def describe_ratings(points: Sequence[RatingPoint], *, in_ascii: bool) -> str:
    if not points:
        return t("Not yet rated")
    values = [it.rating for it in points]
    now = rating(points[-1].rating, points[-1].provisional)
    if len(points) == 1:
        return t("Rating {rating}", rating=now)
    graph, first, highest = sparkline(values, in_ascii=in_ascii), values[0], max(values)
    return t("Rating {first} {graph} {now}, at best {highest}", first=first, graph=graph, now=now, highest=highest)


def has_played(stats: GameStats) -> bool:
    return bool(stats.contests.played or (stats.practice and stats.practice.played))


def totals_rows(stats: GameStats) -> Rows:
    def cells(label: str, played: int, won: int, fastest: Best | None, fewest: Best | None = None) -> list[str]:
        rate = percent(won / played) if played else "-"
        time = clock(fastest.ms, exact=True) if fastest else "-"
        return [label, str(played), str(won), rate, time, str(fewest.moves) if fewest else ""]

    rows = [headings("", "Played", "Won", "Win rate", "Fastest", "Fewest moves")]
    for label, totals in ((t("Contests"), stats.contests), (t("Practice"), stats.practice)):
        if totals:
            rows.append(cells(label, totals.played, totals.won, totals.fastest, totals.fewest_moves))
            rows += [
                cells(f"  {in_words(it.grade)}", it.played, it.won, it.fastest) for it in totals.grades if it.played
            ]
    return without_empty_columns(rows)


def describe_totals(stats: GameStats, *, in_ascii: bool) -> str:
    return f"{columns(totals_rows(stats))}\n{describe_ratings(stats.ratings, in_ascii=in_ascii)}"


def progress_cells(stats: GameStats, *, in_ascii: bool) -> list[str]:
    """Of a player who has been in a contest."""
    rate, values = percent(stats.contests.won / stats.contests.played), [it.rating for it in stats.ratings]
    graph = f"{values[0]} {sparkline(values, in_ascii=in_ascii)} {values[-1]}" if values[1:] else ""
    return [title(stats.game), t("Win rate {rate}", rate=rate), graph]


def describe_calendar(calendar: Calendar) -> str:
    """The key beside the month repeats its marks as lists of days, which a screen reader can say."""
    first = date.fromisoformat(f"{calendar.month}-01")
    marks = {date.fromisoformat(it.date).day: _mark(it) for it in calendar.days}
    names = get_day_names("short", locale=language())
    month = format_skeleton("yMMMM", first, locale=language())
    lines = [t("Dailies in {month}", month=month), "  ".join(f"{names[it][:2]:>2}" for it in range(7))]
    lines += [
        " ".join(f"{number or '':>2}{marks.get(number, ' ')}" for number in week).rstrip()
        for week in MonthLayout().monthdayscalendar(first.year, first.month)
    ]
    for mark, meaning in _MARKS.items():
        if days := [number for number in marks if marks[number] == mark]:
            lines.append(f"{mark} {meaning}: {_as_ranges(days)}")
    return "\n".join(lines)


def describe_past_daily(past: CalendarDay) -> str:
    return f"{with_grade(day(past.date), past.grade)}: {_MARKS[_mark(past)]}"


def month_after(month: str, step: int) -> str:
    year, number = divmod(int(month[:4]) * 12 + int(month[5:]) - 1 + step, 12)
    return f"{year:04}-{number + 1:02}"


def describe_placing(placing: Placing, *, leave_out: tuple[str, ...] = ()) -> list[str]:
    """`leave_out` names the places that the player is shown in another way."""
    lines = [t("Your first win at this game, and so your personal best.")] * placing.first_win
    if placing.first_win and placing.practice:
        lines = [t("Your first win in practice at this game, and so your personal best.")]
    lines += [_describe_best(it, placing.grade or "") for it in placing.bests]
    lines += [_describe_place(it) for it in placing.places if it.among not in leave_out]
    return [line for line in lines if line]


def _describe_best(best: BeatenBest, grade: str) -> str:
    previous = clock(best.previous, exact=True)
    return {
        "time": t("A personal best! Your fastest win until now took {previous}.", previous=previous),
        "moves": tn(
            "A personal best! Your shortest win until now took {count} move.",
            "A personal best! Your shortest win until now took {count} moves.",
            best.previous,
        ),
        "time_at_grade": t(
            "A personal best at the grade {grade}! Until now it was {previous}.",
            grade=in_words(grade),
            previous=previous,
        ),
    }.get(best.measure, "")


def _describe_place(place: Place) -> str:
    rank, total = place.rank, place.of
    return {
        "contest": t("You are number {rank} of the {total} who have finished.", rank=rank, total=total) * (total > 1),
        "daily": t("You are number {rank} of {total} in this daily.", rank=rank, total=total),
        "past_daily": t("On that day you would have been number {rank} of {total}.", rank=rank, total=total),
        "week": t("It is number {rank} of {total} among the week's fastest wins.", rank=rank, total=total),
        "fastest": t("It is number {rank} of {total} among the fastest wins ever.", rank=rank, total=total),
        "own": t("It is number {rank} of {total} among your own wins, by time.", rank=rank, total=total) * (rank > 1),
    }.get(place.among, "")


def _mark(daily: CalendarDay) -> str:
    if daily.finish and daily.finish.outcome == "won" and daily.finish.status == "ok":
        return "*"
    if daily.unranked == "won":
        return "+"
    return "x" if daily.finish or daily.unranked else "-"


def _as_ranges(numbers: Sequence[int]) -> str:
    starts = [it for it in numbers if it - 1 not in numbers]
    ends = [it for it in numbers if it + 1 not in numbers]
    return ", ".join(f"{start}-{end}" if start < end else str(start) for start, end in zip(starts, ends, strict=True))
