"""A tournament's table, bracket, races, runs and log as rows, and lists of tournaments."""

from collections.abc import Sequence
from typing import Final

from kabal_protocol.tournaments.messages import Tournament, TournamentLive, TournamentLog, TournamentRuns, Tournaments
from kabal_protocol.tournaments.parts import BracketMatch, FeedItem, Ruling, TableRow, TournamentBrief, TournamentRun

from .contests import describe_progress, finish_cells, labelled, titles
from .formatting import Rows, clock, columns, listed, moment, short_moment, without_empty_columns
from .language import headings, t, tn
from .server_words import keyed_text
from .words import in_words

MOST_SCORES: Final = 8
"""The latest are shown, so that a row fits in 80 columns."""
_LAST_ROUNDS: Final = (t("the final"), t("the semi-finals"), t("the quarter-finals"))
_SHORT_ROUNDS: Final = (t("final"), t("semi-final"), t("quarter-final"))


def shown_standings(tournament: Tournament) -> list[TableRow]:
    """With the player's own line below the rest, if the table has been cut short above it."""
    own = tournament.you and tournament.you.row
    below = [own] if own and all(row.player != own.player for row in tournament.standings) else []
    return [*tournament.standings, *below]


def table_rows(tournament: Tournament) -> Rows:
    standings, knockout = shown_standings(tournament), tournament.settings.format == "knockout"
    if not tournament.round:
        return without_empty_columns([headings("Player", ""), *([labelled(row), _remark(row)] for row in standings)])
    heading = [
        *headings("#", "Player"),
        t("Duels") if knockout else t("Points"),
        *headings("Scores", "Won", "Time", ""),
    ]
    rows = [
        [
            *(str(row.rank or "-"), labelled(row), str(row.points), _scores(row), str(row.wins)),
            *(clock(row.win_ms) if row.wins else "", _remark(row)),
        ]
        for row in standings
    ]
    return without_empty_columns([heading, *rows])


def round_name(tournament: Tournament, number: int) -> str:
    """Of a round of its bracket."""
    to_go = tournament.bracket[-1].round - number
    return _LAST_ROUNDS[to_go] if to_go < len(_LAST_ROUNDS) else t("the last {number}", number=2 ** (to_go + 1))


def _short_round_name(tournament: Tournament, number: int) -> str:
    to_go = tournament.bracket[-1].round - number
    return _SHORT_ROUNDS[to_go] if to_go < len(_SHORT_ROUNDS) else t("last {number}", number=2 ** (to_go + 1))


def bracket_rows(tournament: Tournament) -> Rows:
    rows = [headings("Round", "Player", "Score", "Player", "")]
    for match in tournament.bracket:
        one, other = (labelled(it) if it else "" if match.bye else "?" for it in match.players)
        score = "{}-{}".format(*match.wins) if all(match.players) and not match.walkover else ""
        name = f"{match.round} {_short_round_name(tournament, match.round)}"
        rows.append([name, one, score, other, _match_remark(match)])
    return without_empty_columns(rows)


def describe_live(live: TournamentLive) -> str:
    return "\n".join(t("Cards home: {players}", players=describe_progress(race.players, 6)) for race in live.races)


def runs_rows(runs: Sequence[TournamentRun]) -> Rows:
    void = in_words("void")
    rows = [[str(it.round), labelled(it), *finish_cells(it), "" if it.counts else void, it.run] for it in runs]
    return without_empty_columns([headings("Round", "Player", "Outcome", "Home", "Time", "Moves", "", "Run"), *rows])


def ruling_text(ruling: Ruling) -> str:
    return keyed_text(ruling.key, ruling.params, ruling.text)


def log_rows(rulings: Sequence[Ruling]) -> Rows:
    return [headings("When", "Ruling"), *([short_moment(it.time), ruling_text(it)] for it in rulings)]


def describe_runs(page: TournamentRuns) -> str:
    return columns(runs_rows(page.runs)) if page.runs else t("No run has ended.")


def describe_log(log: TournamentLog) -> str:
    return columns(log_rows(log.rulings)) if log.rulings else t("No ruling has been made.")


def tournaments_rows(tournaments: Sequence[TournamentBrief]) -> Rows:
    rows = [
        [it.code, it.name, in_words(it.format), str(it.entrants), brief_stage(it), _own_part(it)] for it in tournaments
    ]
    return without_empty_columns([headings("Code", "Name", "Format", "Players", "State", "Part"), *rows])


def describe_tournaments(page: Tournaments) -> str:
    more = "\n" + t("More: --after {after}", after=page.after) if page.after else ""
    return (
        columns(tournaments_rows(page.tournaments)) + more if page.tournaments else t("There is no tournament to list.")
    )


def describe_result(item: FeedItem) -> str:
    when = f"{moment(item.finished)}  " if item.finished else ""
    players = tn("{count} player", "{count} players", item.entrants)
    return f"{item.number}  {when}{item.code}  {item.name}: {titles(item.games)}, {players}, {brief_stage(item)}"


def _scores(row: TableRow) -> str:
    """A dropped round is in brackets."""
    scores = [
        "-" if it is None else f"({it})" if number in row.dropped else str(it)
        for number, it in enumerate(row.scores, 1)
    ]
    return ".. " * (len(scores) > MOST_SCORES) + " ".join(scores[-MOST_SCORES:])


def _remark(row: TableRow) -> str:
    if row.status != "entered":
        return in_words(row.status)
    if row.cut:
        return t("split by lot") if row.cut == "lot" else tn("{count} card home", "{count} cards home", row.cards)
    return t("sitting out") if row.sitting_out else t("away") if row.away else t("doubling") if row.streak >= 2 else ""


def _match_remark(match: BracketMatch) -> str:
    if match.bye:
        return t("bye")
    if winner := next((it for it in match.players if it and it.id == match.winner), None):
        if match.by_seed:
            return t("{name}, the better seed, after three ties", name=winner.name)
        return t("{name} by a walkover", name=winner.name) if match.walkover else t("{name} won", name=winner.name)
    return t("playing") if match.live else t("under review") if match.held else ""


def brief_stage(brief: TournamentBrief) -> str:
    if brief.more_winners:
        return t("{count} share first place", count=len(brief.winners) + brief.more_winners)
    if brief.state == "finished" and not brief.winners:
        return t("no winner")
    if brief.state == "finished":
        return t("won by {names}", names=listed([labelled(it) for it in brief.winners], 2))
    return (
        t("starts {when}", when=moment(brief.starts))
        if brief.state == "open" and brief.starts
        else in_words(brief.state)
    )


def _own_part(brief: TournamentBrief) -> str:
    return ", ".join([t("rank {rank}", rank=brief.rank)] * bool(brief.rank) + [in_words("organiser")] * brief.organiser)
