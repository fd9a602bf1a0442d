"""Wording for a tournament: its terms, how it stands, and what comes next for a player."""

from datetime import datetime
from typing import TYPE_CHECKING, Final

from kabal_protocol.tournaments.messages import Tournament
from kabal_protocol.tournaments.parts import OwnPart, TournamentSettings

from .contests import labelled, title
from .formatting import clock, columns, counted, listed, moment, span
from .tournament_rows import bracket_rows, round_name, table_rows

if TYPE_CHECKING:
    from kabal_client.tournament_audit import TournamentAudit

COST_OF_WITHDRAWING: Final = "Your results stay, but you resign any run in it and forfeit any match."
ONLY_THIS_MACHINE: Final = "These links work only on this machine. For others, give --server the address that they use."
_WAITING_FOR: Final = {
    "answer": "You are invited, and have yet to answer.",
    "approval": "You are waiting for an organiser to admit you.",
    "start": "You are entered, and waiting for the start.",
    "organiser": "You are waiting for the organiser to start the next round.",
    "round": "You are waiting for the others to finish.",
    "pairing": "You are waiting for a rival to be free.",
    "deal": "You are waiting for a winnable deal.",
    "resume": "You are waiting for the organiser to resume play.",
    "return": "You are sitting out, and are dealt no cards until you come back.",
}
_OUT: Final = {"withdrawn": "You have withdrawn.", "removed": "An organiser has removed you."}


def join_link(server: str, join_code: str) -> str:
    return f"{server}/j/{join_code}"


def describe_terms(settings: TournamentSettings) -> str:
    series = counted(settings.rounds, "round") + f", less the worst {settings.drop}" * bool(settings.drop)
    shape = {
        "series": f"A series of {series}",
        "knockout": f"A knockout, best of {settings.best_of}",
        "cup": f"A cup of {series}; the top {settings.qualifiers} go on, best of {settings.best_of}",
        "arena": f"An arena of {span(settings.duration_ms)}",
    }.get(settings.format, settings.format)
    games = " and ".join(map(title, dict.fromkeys(settings.games)))
    numbered = " The organiser chose the deals." * settings.numbered
    return f"{shape}. {games}, undo {settings.undo}, {clock(settings.limit_ms)} a deal.{numbered}"


def describe_stage(tournament: Tournament, now: int | None = None) -> str:
    """With the server's time `now` a wait is counted down, and without it is given by the clock."""
    entered = f"{tournament.entrants} entered"
    if tournament.state == "finished":
        winners = [labelled(row) for row in tournament.standings if row.rank == 1]
        return f"It is over. Won by {listed(winners, 3)}." if winners and tournament.round else "It ended unplayed."
    if tournament.state == "open":
        return f"It starts {_when(tournament.next_at, now)}." if tournament.next_at else "It has yet to start."
    if tournament.state != "running":
        return f"It is {tournament.state}."
    if tournament.ends_at:
        over = now is not None and now >= tournament.ends_at
        return "The last duels are being played." if over else f"Pairing ends {_when(tournament.ends_at, now)}."
    if tournament.bracket:
        undecided = next((it.round for it in tournament.bracket if not it.winner), tournament.round)
        return f"Now playing: {round_name(tournament, undecided)}."
    this_round = f"Round {tournament.round} of {tournament.settings.rounds}"
    if tournament.racing:
        return f"{this_round} is under way."
    following = f" Play goes on {_when(tournament.next_at, now)}." if tournament.next_at else ""
    return f"{this_round} is over.{following}" if tournament.round else f"It is starting, with {entered}."


def what_next(tournament: Tournament, now: int | None = None) -> str:
    """For a player who is not at the table: their place, and why they are waiting."""
    if not (you := tournament.you) or not you.status:
        return ""
    if you.status in _OUT:
        return _OUT[you.status]
    place = ""
    # Until they are out of a bracket, a player's rank says only how far they have come.
    if you.row and (not you.waiting_for if tournament.bracket else any(row.points for row in tournament.standings)):
        points = "" if tournament.bracket else f", with {counted(you.row.points, 'point')}"
        place = f"You are number {you.row.rank} of {tournament.entrants}{points}. "
    return (place + ("" if tournament.state == "finished" else _why_waiting(you, now))).strip()


def describe_tournament(tournament: Tournament) -> str:
    organisers = listed([labelled(it) for it in tournament.organisers])
    heading = f"{tournament.name} ({tournament.code}){f', organised by {organisers}' * bool(organisers)}"
    parts = [f"{heading}\n{describe_terms(tournament.settings)}\n{describe_stage(tournament)}"]
    return "\n\n".join([*parts, describe_table(tournament), *filter(None, [describe_own_part(tournament)])])


def describe_table(tournament: Tournament) -> str:
    if not tournament.standings:
        return "Nobody has entered."
    bracket = f"\n\n{columns(bracket_rows(tournament))}" if tournament.bracket else ""
    return columns(table_rows(tournament)) + bracket


def describe_own_part(tournament: Tournament) -> str:
    return "\n".join(filter(None, [what_next(tournament), describe_pending(tournament)]))


def describe_pending(tournament: Tournament) -> str:
    waiting = [labelled(it) for it in tournament.pending or []]
    return f"Waiting to be admitted: {listed(waiting, 5)}." if waiting else ""


def describe_invitation(tournament: Tournament, server: str) -> str:
    lines = [f"To watch: {server}/t/{tournament.code}"]
    if code := join_code_of(tournament):
        lines[:0] = [
            f"To join:  {join_link(server, code)}",
            f"      or  kabal tournament join {code} --server {server}",
        ]
    return "\n".join(lines)


def join_code_of(tournament: Tournament) -> str | None:
    """The code by which others can join, if we may know it."""
    public = tournament.code if tournament.settings.listed else None
    return tournament.join_code or tournament.shown_join_code or public


def describe_offer(match: Tournament) -> str:
    if match.you and match.you.waiting_for == "answer":
        offerer = labelled(match.standings[0]) if match.standings else "Your rival"
        return f"{offerer} offers a best-of-{match.settings.best_of} match."
    return f"You have offered a best-of-{match.settings.best_of} match."


def describe_tournament_audit(audit: "TournamentAudit") -> str:
    checked = f"{counted(audit.runs, 'replay')} and {counted(audit.rulings, 'ruling')}"
    lines = [f"{audit.name} ({audit.code}): {checked}, checked against the key {audit.key}"]
    lines += [f"The log's last signature is {audit.last_signature}"] if audit.last_signature else []
    table = "The final table" if audit.finished else "It has not finished. The table so far"
    agrees = f"{table} follows from the signed replays and rulings."
    return "\n".join([*lines, *audit.faults, "THE TABLE DOES NOT PASS THE AUDIT." if audit.faults else agrees])


def _why_waiting(you: OwnPart, now: int | None) -> str:
    rival = labelled(you.rival) if you.rival else None
    match you.waiting_for:
        case None:
            return "You have nothing more to play."
        case "break":
            return f"You play {f'{rival} ' if rival else 'again '}{_when(you.next_at, now)}."
        case "rival" if rival:
            return f"You are waiting for {rival}. If they do not come, you go through {_when(you.next_at, now)}."
        case "rival":
            return "You are waiting to learn who your next rival is."
        case "round" if rival:
            return f"You are waiting for {rival} to finish."
    return _WAITING_FOR.get(you.waiting_for, "You are waiting.")


def _when(wall_ms: int | None, now: int | None) -> str:
    if wall_ms is None or (now is not None and wall_ms <= now):
        return "in a moment"
    if now is not None and wall_ms - now < 3_600_000:
        return f"in {clock(wall_ms - now + 999)}"
    time = datetime.fromtimestamp(wall_ms / 1000).astimezone()
    return f"at {time:%H:%M:%S}" if time.date() == datetime.now().astimezone().date() else f"on {moment(wall_ms)}"
