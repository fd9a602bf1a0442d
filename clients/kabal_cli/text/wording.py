"""Players, finishes and boards in words, for line mode and the full-screen client alike."""

from datetime import datetime
from typing import TYPE_CHECKING, Final, TypeAlias

from kabal_engine import GAMES
from kabal_protocol import messages
from kabal_protocol.listings import BoardEntry, DailyStatus
from kabal_protocol.parts import Board, Entrant, Finish, Player, RatingChange, Standing

from .output import clock, columns, counted

if TYPE_CHECKING:
    from kabal_client.audit import Audit

Rows: TypeAlias = list[list[str]]
"""The first is the heading."""

BOARDS: Final[dict[Board, str]] = {
    "fastest": "fastest wins",
    "week": "fastest wins of the week",
    "daily": "daily",
    "rating": "ratings",
    "streak": "longest streaks",
}
STUCK: Final = "No move is left, except to take something back."
_ENDINGS: Final = {"resigned": "resigned", "timeout": "ran out of time", "abandoned": "left"}


def title(game: str) -> str:
    return GAMES[game].title if game in GAMES else game


def labelled(who: Player | Finish) -> str:
    return f"{who.name} [bot]" if who.bot else who.name


def moment(wall_ms: int) -> str:
    return f"{datetime.fromtimestamp(wall_ms / 1000).astimezone():%Y-%m-%d %H:%M}"


def span(ms: int) -> str:
    hours, minutes = divmod(-(-ms // 60_000), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"


def rating(value: int | None, provisional: bool | None) -> str:
    return "" if value is None else f"{value}{'?' * bool(provisional)}"


def rating_change(change: RatingChange | None) -> str:
    return f"{rating(change.after, change.provisional)} ({change.after - change.before:+})" if change else ""


def how_it_ended(finish: Finish) -> str:
    if finish.outcome == "won":
        return f"won in {clock(finish.ms, exact=True)} with {counted(finish.moves, 'move')}"
    return f"{_ENDINGS[finish.outcome]} with {counted(finish.foundation, 'card')} home"


def hint_in_words(hint: messages.Hint) -> str:
    if hint.moves:
        return f"Try {', then '.join(hint.moves[:3])}.{' That leads to a win.' * (hint.verdict == 'won')}"
    if hint.verdict == "unwinnable":
        return "This position cannot be won. Take some moves back."
    return "No good move was found. Try taking some back."


def standings_rows(standings: list[Standing]) -> Rows:
    rows = [[str(it.rank), labelled(it), *_finish_cells(it), rating_change(it.rating)] for it in standings]
    return _without_empty([["#", "Player", "Outcome", "Home", "Time", "Moves", "Rating"], *rows])


def board_title(board: messages.Leaderboard) -> str:
    name = next((name for known, name in BOARDS.items() if known == board.board), board.board)
    return f"{title(board.game)}: {name}{f' of {board.date}' if board.date else ''}"


def board_rows(board: messages.Leaderboard) -> Rows:
    def cells(it: BoardEntry) -> list[str]:
        played = [clock(it.ms or 0, exact=True), str(it.moves)] if it.run else ["", ""]
        home = str(it.foundation) if board.board == "daily" else ""
        return [str(it.rank), it.name, home, *played, rating(it.rating, it.provisional), str(it.streak or "")]

    return _without_empty([["#", "Player", "Home", "Time", "Moves", "Rating", "Days"], *map(cells, board.entries)])


def board_in_words(board: messages.Leaderboard) -> str:
    lines = [board_title(board), columns(board_rows(board)) if board.entries else "Nobody yet."]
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


def profile_in_words(profile: messages.Profile) -> str:
    return f"{labelled(profile.player)}, here since {moment(profile.created)[:10]}\n{columns(profile_rows(profile))}"


def history_rows(history: messages.History) -> Rows:
    rows = [
        [
            moment(it.started),
            title(it.game),
            it.kind,
            str(it.rank or ""),
            *_finish_cells(it),
            rating_change(it.rating),
            it.run,
        ]
        for it in history.runs
    ]
    return _without_empty([["When", "Game", "Kind", "#", "Outcome", "Home", "Time", "Moves", "Rating", "Run"], *rows])


def history_in_words(history: messages.History) -> str:
    more = f"\nMore: --after {history.after}" if history.after else ""
    return columns(history_rows(history)) + more if history.runs else f"{history.player.name} has no contests yet."


def versus_in_words(versus: messages.Versus) -> str:
    rows = [[title(it.game), str(it.wins), str(it.draws), str(it.losses)] for it in versus.games]
    table = columns([["Game", "Won", "Drawn", "Lost"], *rows]) if rows else "They have not met."
    return f"{labelled(versus.player)} v {labelled(versus.rival)}\n{table}"


def daily_standing(status: DailyStatus) -> str:
    if status.finish:
        place = f", rank {status.rank} of {status.players}" if status.rank else ""
        return f"{how_it_ended(status.finish)}{place}"
    return "under way" if status.live else f"not played yet; {status.players} on the board"


def dailies_in_words(dailies: messages.Dailies, only: str | None = None) -> str:
    lines = [f"Dailies of {dailies.date}. The next are in {span(dailies.next_in_ms)}."]
    for it in (status for status in dailies.games if only in (None, status.game)):
        lines.append(f"{title(it.game)}: {daily_standing(it)}. Streak {it.streak}, best {it.best_streak}.")
        lines += [f"  {it.share}"] if it.share else []
    return "\n".join(lines)


def field_in_words(players: list[Entrant]) -> str:
    return ", ".join(f"{labelled(it)} {it.foundation}{f' ({it.outcome})' if it.outcome else ''}" for it in players)


def contest_in_words(state: messages.ContestState) -> str:
    until = f", open until {moment(state.entry_ends)}" if state.entry_ends else ""
    lines = [f"{title(state.game)} {state.kind} {state.code or state.contest}{', closed' if state.closed else until}"]
    lines += [columns(standings_rows(state.standings))] if state.standings else []
    if playing := [player for player in state.players if player.outcome is None]:
        lines.append(f"{'Playing' if state.contest else 'Waiting'}: {field_in_words(playing)}")
    if state.closed:
        lines += [f"{labelled(it)}'s replay: kabal replay {it.run}" for it in state.standings[:8]]
    return "\n".join(lines)


def races_rows(races: messages.Races) -> Rows:
    rows = [
        [it.code, title(it.game), clock(max(0, it.elapsed_ms)), field_in_words(it.players[:4])] for it in races.races
    ]
    return [["Code", "Game", "Time", "Cards home"], *rows]


def audit_in_words(audit: "Audit") -> str:
    lines = [f"{title(audit.game)} daily of {audit.date}: {counted(audit.runs, 'run')}, signed by {audit.key}"]
    lines += [
        f"Left off the board: {it.name} ({it.status}){f': {it.reason}' if it.reason else ''}" for it in audit.left_off
    ]
    verdict = "THE BOARD DOES NOT AGREE WITH THE REPLAYS." if audit.faults else "The board agrees with the replays."
    return "\n".join([*lines, *audit.faults, verdict])


def _finish_cells(finish: Finish) -> list[str]:
    outcome = finish.outcome if finish.status == "ok" else f"{finish.outcome} ({finish.status})"
    return [outcome, str(finish.foundation), clock(finish.foundation_ms, exact=True), str(finish.moves)]


def _without_empty(rows: Rows) -> Rows:
    kept = [index for index in range(len(rows[0])) if len(rows) == 1 or any(row[index] for row in rows[1:])]
    return [[row[index] for index in kept] for row in rows]
