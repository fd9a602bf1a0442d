"""A tournament's table, bracket, races, runs and log as rows, and lists of tournaments."""

from collections.abc import Sequence
from typing import Final

from kabal_protocol.tournaments.messages import Tournament, TournamentLive, TournamentLog, TournamentRuns, Tournaments
from kabal_protocol.tournaments.parts import BracketMatch, FeedItem, Ruling, TableRow, TournamentBrief, TournamentRun

from .contests import describe_progress, finish_cells, labelled, title
from .formatting import Rows, clock, columns, listed, moment, without_empty_columns

MOST_SCORES: Final = 8
"""The latest are shown, so that a row fits in 80 columns."""
_LAST_ROUNDS: Final = ("the final", "the semi-finals", "the quarter-finals")


def shown_standings(tournament: Tournament) -> list[TableRow]:
    """With the player's own line below the rest, if the table has been cut short above it."""
    own = tournament.you and tournament.you.row
    below = [own] if own and all(row.player != own.player for row in tournament.standings) else []
    return [*tournament.standings, *below]


def table_rows(tournament: Tournament) -> Rows:
    standings, knockout = shown_standings(tournament), tournament.settings.format == "knockout"
    if not tournament.round:
        return without_empty_columns([["Player", ""], *([labelled(row), _remark(row)] for row in standings)])
    heading = ["#", "Player", "Duels" if knockout else "Points", "Scores", "Won", "Time", ""]
    rows = [
        [
            *(str(row.rank), labelled(row), str(row.points), _scores(row), str(row.wins)),
            *(clock(row.win_ms) if row.wins else "", _remark(row)),
        ]
        for row in standings
    ]
    return without_empty_columns([heading, *rows])


def round_name(tournament: Tournament, number: int) -> str:
    """Of a round of its bracket."""
    to_go = tournament.bracket[-1].round - number
    return _LAST_ROUNDS[to_go] if to_go < len(_LAST_ROUNDS) else f"the last {2 ** (to_go + 1)}"


def bracket_rows(tournament: Tournament) -> Rows:
    rows = [["Round", "Player", "Score", "Player", ""]]
    for match in tournament.bracket:
        one, other = (labelled(it) if it else "" if match.bye else "?" for it in match.players)
        score = "{}-{}".format(*match.wins) if all(match.players) and not match.walkover else ""
        name = f"{match.round} {round_name(tournament, match.round).removeprefix('the ').removesuffix('s')}"
        rows.append([name, one, score, other, _match_remark(match)])
    return without_empty_columns(rows)


def describe_live(live: TournamentLive) -> str:
    return "\n".join(f"Cards home: {describe_progress(race.players, 6)}" for race in live.races)


def runs_rows(runs: Sequence[TournamentRun]) -> Rows:
    rows = [[str(it.round), labelled(it), *finish_cells(it), "" if it.counts else "void", it.run] for it in runs]
    return without_empty_columns([["Round", "Player", "Outcome", "Home", "Time", "Moves", "", "Run"], *rows])


def log_rows(rulings: Sequence[Ruling]) -> Rows:
    return [["When", "Ruling"], *([moment(it.time)[5:], it.text] for it in rulings)]


def describe_runs(page: TournamentRuns) -> str:
    return columns(runs_rows(page.runs)) if page.runs else "No run has ended."


def describe_log(log: TournamentLog) -> str:
    return columns(log_rows(log.rulings)) if log.rulings else "No ruling has been made."


def tournaments_rows(tournaments: Sequence[TournamentBrief]) -> Rows:
    rows = [[it.code, it.name, it.format, str(it.entrants), _brief_stage(it), _own_part(it)] for it in tournaments]
    return without_empty_columns([["Code", "Name", "Format", "Players", "State", "Part"], *rows])


def describe_tournaments(page: Tournaments) -> str:
    more = f"\nMore: --after {page.after}" if page.after else ""
    return columns(tournaments_rows(page.tournaments)) + more if page.tournaments else "There is no tournament to list."


def describe_result(item: FeedItem) -> str:
    games = " and ".join(map(title, dict.fromkeys(item.games)))
    when = f"{moment(item.finished)}  " if item.finished else ""
    return f"{item.number}  {when}{item.code}  {item.name}: {games}, {item.entrants} players, {_brief_stage(item)}"


def _scores(row: TableRow) -> str:
    """A dropped round is in brackets."""
    scores = [
        "-" if it is None else f"({it})" if number in row.dropped else str(it)
        for number, it in enumerate(row.scores, 1)
    ]
    return ".. " * (len(scores) > MOST_SCORES) + " ".join(scores[-MOST_SCORES:])


def _remark(row: TableRow) -> str:
    if row.status != "entered":
        return row.status
    return "sitting out" if row.sitting_out else "away" if row.away else "doubling" if row.streak >= 2 else ""


def _match_remark(match: BracketMatch) -> str:
    if match.bye:
        return "bye"
    if winner := next((it for it in match.players if it and it.id == match.winner), None):
        return f"{winner.name} {'by a walkover' if match.walkover else 'won'}"
    return "playing" if match.live else ""


def _brief_stage(brief: TournamentBrief) -> str:
    if brief.state == "finished" and brief.winners:
        return f"won by {listed([labelled(it) for it in brief.winners], 2)}"
    return f"starts {moment(brief.starts)}" if brief.state == "open" and brief.starts else brief.state


def _own_part(brief: TournamentBrief) -> str:
    return ", ".join([f"rank {brief.rank}"] * bool(brief.rank) + ["organiser"] * brief.organiser)
