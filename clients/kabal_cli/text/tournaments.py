"""Wording for a tournament: its terms, how it stands, and what comes next for a player."""

from datetime import datetime
from typing import TYPE_CHECKING, Final

from kabal_protocol.tournaments.messages import Tournament
from kabal_protocol.tournaments.parts import OwnPart, TournamentSettings

from .contests import labelled, titles
from .formatting import clock, columns, listed, moment, span
from .language import t, tn
from .server_words import from_server
from .tournament_rows import bracket_rows, round_name, table_rows
from .words import in_words

if TYPE_CHECKING:
    from kabal_client.tournament_audit import TournamentAudit

COST_OF_WITHDRAWING: Final = t("Your results stay, but you resign any run in it and forfeit any match.")
ONLY_THIS_MACHINE: Final = t(
    "These links work only on this machine. For others, give --server the address that they use."
)
_WAITING_FOR: Final = {
    "answer": t("You are invited, and have yet to answer."),
    "approval": t("You are waiting for an organiser to admit you."),
    "start": t("You are entered, and waiting for the start."),
    "organiser": t("You are waiting for the organiser to start the next round."),
    "round": t("You are waiting for the others to finish."),
    "pairing": t("You are waiting for a rival to be free."),
    "deal": t("You are waiting for a winnable deal."),
    "resume": t("You are waiting for the organiser to resume play."),
    "return": t("You are sitting out, and are dealt no cards until you come back."),
}
_OUT: Final = {"withdrawn": t("You have withdrawn."), "removed": t("An organiser has removed you.")}


def join_link(server: str, join_code: str) -> str:
    return f"{server}/j/{join_code}"


def describe_terms(settings: TournamentSettings) -> str:
    rounds = tn("{count} round", "{count} rounds", settings.rounds)
    if settings.drop:
        rounds = tn(
            "{count} round, less the worst {drop}",
            "{count} rounds, less the worst {drop}",
            settings.rounds,
            drop=settings.drop,
        )
    shape = {
        "series": t("A series of {rounds}.", rounds=rounds),
        "knockout": t("A knockout, best of {duels}.", duels=settings.best_of),
        "cup": t(
            "A cup of {rounds}; the top {qualifiers} go on, best of {duels}.",
            rounds=rounds,
            qualifiers=settings.qualifiers,
            duels=settings.best_of,
        ),
        "arena": t("An arena of {time}.", time=span(settings.duration_ms)),
    }.get(settings.format, f"{settings.format}.")
    sentences = [
        shape,
        t(
            "{games}, undo {undo}, {time} a deal.",
            games=titles(settings.games),
            undo=in_words(settings.undo),
            time=clock(settings.limit_ms),
        ),
    ]
    sentences += [t("The deals are graded {grade}.", grade=in_words(settings.grade))] if settings.grade else []
    return " ".join(sentences + [t("The organiser chose the deals.")] * settings.numbered)


def describe_stage(tournament: Tournament, now: int | None = None) -> str:
    """With the server's time `now` a wait is counted down, and without it is given by the clock."""
    if tournament.state == "finished":
        winners = [labelled(row) for row in tournament.standings if row.rank == 1]
        return (
            t("It is over. Won by {names}.", names=listed(winners, 3))
            if winners and tournament.round
            else t("It ended unplayed.")
        )
    if tournament.state == "open":
        return (
            t("It starts {when}.", when=_when(tournament.next_at, now))
            if tournament.next_at
            else t("It has yet to start.")
        )
    if tournament.state != "running":
        return t("It is paused.") if tournament.state == "paused" else t("It is {state}.", state=tournament.state)
    if tournament.ends_at:
        over = now is not None and now >= tournament.ends_at
        return (
            t("The last duels are being played.")
            if over
            else t("Pairing ends {when}.", when=_when(tournament.ends_at, now))
        )
    if tournament.bracket:
        undecided = next((it.round for it in tournament.bracket if not it.winner), tournament.round)
        return t("Now playing: {round}.", round=round_name(tournament, undecided))
    number, rounds = tournament.round, tournament.settings.rounds
    if tournament.racing:
        return t("Round {number} of {rounds} is under way.", number=number, rounds=rounds)
    if not number:
        return t("It is starting, with {entrants} entered.", entrants=tournament.entrants)
    over_now = t("Round {number} of {rounds} is over.", number=number, rounds=rounds)
    return (
        " ".join([over_now, t("Play goes on {when}.", when=_when(tournament.next_at, now))])
        if tournament.next_at
        else over_now
    )


def what_next(tournament: Tournament, now: int | None = None) -> str:
    """For a player who is not at the table: their place, and why they are waiting."""
    if not (you := tournament.you) or not you.status:
        return ""
    if you.status in _OUT:
        return _OUT[you.status]
    place = ""
    # Until they are out of a bracket, a player's rank says only how far they have come.
    if you.row and (not you.waiting_for if tournament.bracket else any(row.points for row in tournament.standings)):
        place = (
            t("You are number {rank} of {entrants}.", rank=you.row.rank, entrants=tournament.entrants)
            if tournament.bracket
            else tn(
                "You are number {rank} of {entrants}, with {count} point.",
                "You are number {rank} of {entrants}, with {count} points.",
                you.row.points,
                rank=you.row.rank,
                entrants=tournament.entrants,
            )
        )
    return f"{place} {'' if tournament.state == 'finished' else _why_waiting(you, now)}".strip()


def describe_tournament(tournament: Tournament) -> str:
    organisers = listed([labelled(it) for it in tournament.organisers])
    heading = f"{tournament.name} ({tournament.code})"
    if organisers:
        heading = t(
            "{name} ({code}), organised by {organisers}",
            name=tournament.name,
            code=tournament.code,
            organisers=organisers,
        )
    parts = [f"{heading}\n{describe_terms(tournament.settings)}\n{describe_stage(tournament)}"]
    return "\n\n".join([*parts, describe_table(tournament), *filter(None, [describe_own_part(tournament)])])


def describe_table(tournament: Tournament) -> str:
    if not tournament.standings:
        return t("Nobody has entered.")
    bracket = f"\n\n{columns(bracket_rows(tournament))}" if tournament.bracket else ""
    return columns(table_rows(tournament)) + bracket


def describe_own_part(tournament: Tournament) -> str:
    return "\n".join(filter(None, [what_next(tournament), describe_pending(tournament)]))


def describe_pending(tournament: Tournament) -> str:
    waiting = [labelled(it) for it in tournament.pending or []]
    return t("Waiting to be admitted: {names}.", names=listed(waiting, 5)) if waiting else ""


def describe_invitation(tournament: Tournament, server: str) -> str:
    watching = t("To watch: {server}/t/{code}", server=server, code=tournament.code)
    if code := join_code_of(tournament):
        command = f"kabal tournament join {code} --server {server}"
        return f"{ways_to_join(join_link(server, code), command)}\n{watching}"
    return watching


def ways_to_join(link: str, command: str) -> str:
    return t("To join:  {link}\n      or  {command}", link=link, command=command)


def join_code_of(tournament: Tournament) -> str | None:
    """The code by which others can join, if we may know it."""
    public = tournament.code if tournament.settings.listed else None
    return tournament.join_code or tournament.shown_join_code or public


def describe_offer(match: Tournament) -> str:
    if match.you and match.you.waiting_for == "answer":
        offerer = labelled(match.standings[0]) if match.standings else t("Your rival")
        return t("{offerer} offers a best-of-{duels} match.", offerer=offerer, duels=match.settings.best_of)
    return t("You have offered a best-of-{duels} match.", duels=match.settings.best_of)


def describe_tournament_audit(audit: "TournamentAudit") -> str:
    replays, rulings = (
        tn("{count} replay", "{count} replays", audit.runs),
        tn("{count} ruling", "{count} rulings", audit.rulings),
    )
    lines = [
        t(
            "{name} ({code}): {replays} and {rulings}, checked against the key {key}",
            name=audit.name,
            code=audit.code,
            replays=replays,
            rulings=rulings,
            key=audit.key,
        )
    ]
    lines += (
        [t("The log's last signature is {last_signature}", last_signature=audit.last_signature)]
        if audit.last_signature
        else []
    )
    agrees = (
        t("The final table follows from the signed replays and rulings.")
        if audit.finished
        else t("It has not finished. The table so far follows from the signed replays and rulings.")
    )
    return "\n".join(
        [*lines, *map(from_server, audit.faults), t("THE TABLE DOES NOT PASS THE AUDIT.") if audit.faults else agrees]
    )


def _why_waiting(you: OwnPart, now: int | None) -> str:
    rival = labelled(you.rival) if you.rival else None
    match you.waiting_for:
        case None:
            return t("You have nothing more to play.")
        case "break" if rival:
            return t("You play {rival} {when}.", rival=rival, when=_when(you.next_at, now))
        case "break":
            return t("You play again {when}.", when=_when(you.next_at, now))
        case "rival" if rival:
            return t(
                "You are waiting for {rival}. If they do not come, you go through {when}.",
                rival=rival,
                when=_when(you.next_at, now),
            )
        case "rival":
            return t("You are waiting to learn who your next rival is.")
        case "round" if rival:
            return t("You are waiting for {rival} to finish.", rival=rival)
    return _WAITING_FOR.get(you.waiting_for, t("You are waiting."))


def _when(wall_ms: int | None, now: int | None) -> str:
    if wall_ms is None or (now is not None and wall_ms <= now):
        return t("in a moment")
    if now is not None and wall_ms - now < 3_600_000:
        return t("in {time}", time=clock(wall_ms - now + 999))
    time = datetime.fromtimestamp(wall_ms / 1000).astimezone()
    return (
        t("at {time}", time=f"{time:%H:%M:%S}")
        if time.date() == datetime.now().astimezone().date()
        else t("on {when}", when=moment(wall_ms))
    )
