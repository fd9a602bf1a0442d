"""Wording for what a server publishes: leaderboards, profiles, histories, dailies and audits."""

import math
from typing import TYPE_CHECKING, Final, get_args

from kabal_protocol import messages
from kabal_protocol.listings import BoardEntry, DailyResult, DailyStatus, Device
from kabal_protocol.parts import Board, Finish

from .contests import (
    TIME_NOTE,
    against,
    describe_progress,
    finish_cells,
    how_it_ended,
    labelled,
    needs_time_note,
    rating,
    rating_change,
    title,
    why_it_does_not_count,
)
from .formatting import Rows, clock, columns, date_of, day, moment, short_day, span, without_empty_columns
from .language import headings, t, tc, tn
from .server_words import phrase_text, sentence_text
from .words import in_words, with_grade

if TYPE_CHECKING:
    from kabal_client.audit import Audit


NO_RECOVERY_CODE: Final = t("No recovery code: kabal account recover")
BOARDS: Final[tuple[Board, ...]] = get_args(Board)
_BOARD_NAMES: Final = {
    "fastest": t("fastest wins"),
    "week": t("fastest wins of the week"),
    "daily": tc("board", "daily"),
    "rating": t("ratings"),
    "streak": t("longest streaks"),
}


def board_title(board: messages.Leaderboard) -> str:
    name = _BOARD_NAMES.get(board.board, board.board)
    return (
        t("{game}: {name} of {date}", game=title(board.game), name=name, date=day(board.date))
        if board.date
        else f"{title(board.game)}: {name}"
    )


def board_rows(board: messages.Leaderboard) -> Rows:
    def cells(it: BoardEntry) -> list[str]:
        played = [clock(it.ms or 0, exact=True), str(it.moves)] if it.run else ["", ""]
        home = str(it.foundation) if board.board == "daily" else ""
        return [str(it.rank), it.name, home, *played, rating(it.rating, it.provisional), str(it.streak or "")]

    return without_empty_columns(
        [headings("#", "Player", "Home", "Time", "Moves", "Rating", "Days"), *map(cells, board.entries)]
    )


def describe_board(board: messages.Leaderboard) -> str:
    lines = [board_title(board), columns(board_rows(board)) if board.entries else t("Nobody yet.")]
    lines += [TIME_NOTE] if needs_time_note(board.entries) else []
    pages = [f"--{name}={place}" for name, place in (("before", board.before), ("after", board.after)) if place]
    if pages:
        flags = t("{pages} or {other_pages}", pages=pages[0], other_pages=pages[1]) if pages[1:] else pages[0]
        lines.append(tn("{count} player. More: {flags}", "{count} players. More: {flags}", board.total, flags=flags))
    return "\n".join([*lines, ""])


def ladder_rows(ladder: messages.Leaderboard) -> Rows:
    """Each house bot stands where its rating puts it, if that is on this page."""
    lines = [(it.rating or 0, [str(it.rank), it.name, rating(it.rating, it.provisional)]) for it in ladder.entries]
    highest = lines[0][0] if lines and ladder.before else math.inf
    lowest = lines[-1][0] if lines and ladder.after else -math.inf
    lines += [
        (mark, ["-", t("{level} house bot", level=in_words(level)), str(mark)])
        for level, mark in ladder.marks.items()
        if lowest <= mark <= highest
    ]
    return [
        headings("#", "Bot", "Rating"),
        *(row for _, row in sorted(lines, key=lambda line: -line[0])),
    ]


def describe_ladder(ladder: messages.Leaderboard) -> str:
    lines = [t("{game}: the bots' ladder", game=title(ladder.game)), columns(ladder_rows(ladder))]
    if not ladder.total:
        lines.append(
            t("No bot is rated yet. To enter one: kabal bot {game} --vs-bot medium --races 5", game=ladder.game)
        )
    lines += [t("More: --after {after}", after=ladder.after)] if ladder.after else []
    return "\n".join([*lines, ""])


def profile_rows(profile: messages.Profile) -> Rows:
    heading = headings("Game", "Rating", "Won", "Lost", "Races", "First", "Fastest", "Streak", "Best")
    return [heading] + [
        [
            title(it.game),
            rating(it.rating, it.provisional) or "-",
            *map(str, (it.won, it.lost, it.races, it.first_places)),
            clock(it.fastest_ms, exact=True) if it.fastest_ms else "-",
            *map(str, (it.streak, it.best_streak)),
        ]
        for it in profile.games
    ]


def describe_profile(profile: messages.Profile) -> str:
    heading = t("{name}, here since {date}", name=labelled(profile.player), date=day(date_of(profile.created)))
    return f"{heading}\n{columns(profile_rows(profile))}"


def history_rows(history: messages.History, *, narrow: bool = False) -> Rows:
    """If `narrow`, without the year and the time of day."""
    rows = [
        [
            short_day(date_of(it.started)) if narrow else moment(it.started),
            title(it.game),
            in_words(it.kind),
            str(it.rank or it.board_rank or ""),
            *finish_cells(it),
            rating_change(it.rating),
            it.run,
        ]
        for it in history.runs
    ]
    return without_empty_columns(
        [headings("When", "Game", "Kind", "#", "Outcome", "Home", "Time", "Moves", "Rating", "Run"), *rows]
    )


def describe_history(history: messages.History) -> str:
    if not history.runs:
        return t("{name} has no contests yet.", name=history.player.name)
    lines = [columns(history_rows(history))]
    lines += [f"{it.run}: {why}" for it in history.runs if (why := why_it_does_not_count(it))]
    lines += [TIME_NOTE] if needs_time_note(history.runs) else []
    lines += [t("Newer: --before {before}", before=history.before)] if history.before else []
    lines += [t("More: --after {after}", after=history.after)] if history.after else []
    return "\n".join(lines)


def describe_versus(versus: messages.Versus) -> str:
    rows = [[title(it.game), str(it.wins), str(it.draws), str(it.losses)] for it in versus.games]
    table = columns([headings("Game", "Won", "Drawn", "Lost"), *rows]) if rows else t("They have not met.")
    return f"{against([labelled(versus.player), labelled(versus.rival)])}\n{table}"


def _daily_result(result: DailyStatus | DailyResult, finish: Finish) -> str:
    parts = [
        how_it_ended(finish),
        *([t("rank {rank} of {players}", rank=result.rank, players=result.players)] if result.rank else []),
    ]
    return ", ".join(parts) + ("" if finish.status == "ok" else f" ({in_words(finish.status)})")


def daily_standing(status: DailyStatus, *, short: bool = False) -> str:
    if status.finish:
        return _daily_result(status, status.finish)
    if status.live:
        return t("under way")
    return t("not played yet") if short else t("not played yet; {players} on the board", players=status.players)


def describe_dailies(dailies: messages.Dailies, only: str | None = None) -> str:
    lines = [t("Dailies of {date}. The next are in {time}.", date=day(dailies.date), time=span(dailies.next_in_ms))]
    for it in (status for status in dailies.games if only in (None, status.game)):
        standing = daily_standing(it)
        lines.append(
            t(
                "{game}: {standing}. Streak {streak}, best {best_streak}.",
                game=with_grade(title(it.game), it.grade),
                standing=standing,
                streak=it.streak,
                best_streak=it.best_streak,
            )
        )
        latest = it if it.finish else it.yesterday
        if latest and latest.finish:
            result = _daily_result(latest, latest.finish)
            lines += [] if it.finish else ["  " + t("Yesterday: {result}.", result=result)]
            share = phrase_text(latest.share_phrase) if latest.share_phrase else latest.share
            lines += [f"  {text}" for text in (why_it_does_not_count(latest.finish), share) if text]
    return "\n".join(lines)


def races_rows(races: messages.Races) -> Rows:
    rows = [
        [it.code, title(it.game), clock(max(0, it.elapsed_ms)), describe_progress(it.players, 4)] for it in races.races
    ]
    return [[tc("column", "Code"), tc("column", "Game"), tc("column", "Time"), t("Cards home")], *rows]


def describe_audit(audit: "Audit") -> str:
    lines = [
        tn(
            "{game} daily of {date}: {count} run, signed by {key}",
            "{game} daily of {date}: {count} runs, signed by {key}",
            audit.runs,
            game=title(audit.game),
            date=day(audit.date),
            key=audit.key,
        )
    ]
    lines += [
        t("Left off the board: {name} ({status})", name=it.name, status=in_words(it.status))
        + (f": {it.reason}" if it.reason else "")
        for it in audit.left_off
    ]
    verdict = (
        t("THE BOARD DOES NOT AGREE WITH THE REPLAYS.") if audit.faults else t("The board agrees with the replays.")
    )
    return "\n".join([*lines, *map(sentence_text, audit.faults), verdict])


def describe_races(races: messages.Races) -> str:
    return columns(races_rows(races)) if races.races else t("No public race is under way.")


def describe_devices(devices: list[Device]) -> str:
    rows = [[it.device, moment(it.created), t("this one") * it.current] for it in devices]
    return columns([headings("Device", "Since", ""), *rows])
