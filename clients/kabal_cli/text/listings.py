"""Wording for what a server publishes: leaderboards, profiles, histories, dailies and audits."""

from typing import TYPE_CHECKING, Final, get_args

from kabal_protocol import messages
from kabal_protocol.listings import BoardEntry, DailyResult, DailyStatus, Device
from kabal_protocol.parts import Board, Finish

from .contests import (
    TIME_NOTE,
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
from .formatting import Rows, clock, columns, counted, moment, span, without_empty_columns

if TYPE_CHECKING:
    from kabal_client.audit import Audit


NO_RECOVERY_CODE: Final = "No recovery code: kabal account recover"
BOARDS: Final[tuple[Board, ...]] = get_args(Board)
_BOARD_NAMES: Final = {
    "fastest": "fastest wins",
    "week": "fastest wins of the week",
    "daily": "daily",
    "rating": "ratings",
    "streak": "longest streaks",
}


def board_title(board: messages.Leaderboard) -> str:
    return (
        f"{title(board.game)}: {_BOARD_NAMES.get(board.board, board.board)}{f' of {board.date}' if board.date else ''}"
    )


def board_rows(board: messages.Leaderboard) -> Rows:
    def cells(it: BoardEntry) -> list[str]:
        played = [clock(it.ms or 0, exact=True), str(it.moves)] if it.run else ["", ""]
        home = str(it.foundation) if board.board == "daily" else ""
        return [str(it.rank), it.name, home, *played, rating(it.rating, it.provisional), str(it.streak or "")]

    return without_empty_columns(
        [["#", "Player", "Home", "Time", "Moves", "Rating", "Days"], *map(cells, board.entries)]
    )


def describe_board(board: messages.Leaderboard) -> str:
    lines = [board_title(board), columns(board_rows(board)) if board.entries else "Nobody yet."]
    lines += [TIME_NOTE] if needs_time_note(board.entries) else []
    pages = [f"--{name}={place}" for name, place in (("before", board.before), ("after", board.after)) if place]
    return "\n".join(
        [*lines, *([f"{counted(board.total, 'player')}. More: {' or '.join(pages)}"] if pages else []), ""]
    )


def profile_rows(profile: messages.Profile) -> Rows:
    heading = ["Game", "Rating", "Won", "Lost", "Races", "First", "Fastest", "Streak", "Best"]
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
    return f"{labelled(profile.player)}, here since {moment(profile.created)[:10]}\n{columns(profile_rows(profile))}"


def history_rows(history: messages.History) -> Rows:
    rows = [
        [
            moment(it.started),
            title(it.game),
            it.kind,
            str(it.rank or it.board_rank or ""),
            *finish_cells(it),
            rating_change(it.rating),
            it.run,
        ]
        for it in history.runs
    ]
    return without_empty_columns(
        [["When", "Game", "Kind", "#", "Outcome", "Home", "Time", "Moves", "Rating", "Run"], *rows]
    )


def describe_history(history: messages.History) -> str:
    if not history.runs:
        return f"{history.player.name} has no contests yet."
    lines = [columns(history_rows(history))]
    lines += [f"{it.run}: {why}" for it in history.runs if (why := why_it_does_not_count(it))]
    lines += [TIME_NOTE] if needs_time_note(history.runs) else []
    lines += [f"Newer: --before {history.before}"] if history.before else []
    lines += [f"More: --after {history.after}"] if history.after else []
    return "\n".join(lines)


def describe_versus(versus: messages.Versus) -> str:
    rows = [[title(it.game), str(it.wins), str(it.draws), str(it.losses)] for it in versus.games]
    table = columns([["Game", "Won", "Drawn", "Lost"], *rows]) if rows else "They have not met."
    return f"{labelled(versus.player)} v {labelled(versus.rival)}\n{table}"


def _daily_result(result: DailyStatus | DailyResult, finish: Finish) -> str:
    place = f", rank {result.rank} of {result.players}" if result.rank else ""
    return f"{how_it_ended(finish)}{place}{'' if finish.status == 'ok' else f' ({finish.status})'}"


def daily_standing(status: DailyStatus) -> str:
    if status.finish:
        return _daily_result(status, status.finish)
    return "under way" if status.live else f"not played yet; {status.players} on the board"


def describe_dailies(dailies: messages.Dailies, only: str | None = None) -> str:
    lines = [f"Dailies of {dailies.date}. The next are in {span(dailies.next_in_ms)}."]
    for it in (status for status in dailies.games if only in (None, status.game)):
        lines.append(f"{title(it.game)}: {daily_standing(it)}. Streak {it.streak}, best {it.best_streak}.")
        latest = it if it.finish else it.yesterday
        if latest and latest.finish:
            lines += [] if it.finish else [f"  Yesterday: {_daily_result(latest, latest.finish)}."]
            lines += [f"  {text}" for text in (why_it_does_not_count(latest.finish), latest.share) if text]
    return "\n".join(lines)


def races_rows(races: messages.Races) -> Rows:
    rows = [
        [it.code, title(it.game), clock(max(0, it.elapsed_ms)), describe_progress(it.players, 4)] for it in races.races
    ]
    return [["Code", "Game", "Time", "Cards home"], *rows]


def describe_audit(audit: "Audit") -> str:
    lines = [f"{title(audit.game)} daily of {audit.date}: {counted(audit.runs, 'run')}, signed by {audit.key}"]
    lines += [
        f"Left off the board: {it.name} ({it.status}){f': {it.reason}' if it.reason else ''}" for it in audit.left_off
    ]
    verdict = "THE BOARD DOES NOT AGREE WITH THE REPLAYS." if audit.faults else "The board agrees with the replays."
    return "\n".join([*lines, *audit.faults, verdict])


def describe_races(races: messages.Races) -> str:
    return columns(races_rows(races)) if races.races else "No public race is under way."


def describe_devices(devices: list[Device]) -> str:
    rows = [[it.device, moment(it.created), "this one" * it.current] for it in devices]
    return columns([["Device", "Since", ""], *rows])
