"""Wording for a tournament: its terms, how it stands, and what comes next for a player."""

from datetime import datetime
from typing import TYPE_CHECKING, Final

from kabal_protocol.parts import Standing
from kabal_protocol.tournaments.messages import Tournament
from kabal_protocol.tournaments.parts import TournamentSettings
from kabal_protocol.tournaments.situation import Situation, TablePlace

from .contests import labelled, titles
from .formatting import clock, columns, listed, moment, span
from .language import t, tn
from .server_words import phrase_text, sentence_text
from .tournament_rows import bracket_rows, table_rows
from .words import in_words

if TYPE_CHECKING:
    from kabal_client.tournament_audit import TournamentAudit

COST_OF_WITHDRAWING: Final = t("Your results stay, but you resign any run in it and forfeit any match.")
ONLY_THIS_MACHINE: Final = t(
    "These links work only on this machine. For others, give --server the address that they use."
)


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
    return " ".join(_sentences(tournament.situation, now))


def what_next(tournament: Tournament, now: int | None = None) -> str:
    """What a player's own situation adds to `describe_stage`."""
    if not (you := tournament.you) or not you.status:
        return ""
    told = _sentences(tournament.situation, now)
    return " ".join(it for it in _sentences(you.situation, now) if it not in told)


def describe_situation(tournament: Tournament, now: int | None = None) -> str:
    """The player's own, or else the audience's."""
    return " ".join(_sentences((tournament.you or tournament).situation, now))


def situation_at(tournament: Tournament | None, contest: str) -> Situation | None:
    """The player's, if it is about this race. News of a race can come just after its cards."""
    situation = tournament.you.situation if tournament and tournament.you else None
    return situation if situation and situation.race and situation.race.contest == contest else None


def occasion(tournament: Tournament, contest: str) -> str:
    race = situation.race if (situation := situation_at(tournament, contest)) else None
    return f"{phrase_text(race.occasion)}, {tournament.name}" if race and race.occasion else tournament.name


def match_score(tournament: Tournament | None, contest: str) -> str:
    situation = situation_at(tournament, contest)
    return f"{phrase_text(situation.score)}." if situation and situation.score else ""


def verdict(tournament: Tournament | None, contest: str) -> str:
    race = situation.race if (situation := situation_at(tournament, contest)) else None
    return f"{phrase_text(race.verdict)}." if race and race.verdict else ""


def as_ruled(tournament: Tournament | None, contest: str, standings: list[Standing]) -> list[Standing]:
    """A race's standings as its tournament counts them, if it is part of one."""
    if not ((situation := situation_at(tournament, contest)) and (race := situation.race)):
        return standings
    struck = [it for it in standings if it.run in race.struck]
    counted = [
        it.model_copy(update={"rank": it.rank - sum(above.rank < it.rank for above in struck)})
        for it in standings
        if it not in struck
    ]
    last = [it.model_copy(update={"status": "struck", "rank": len(counted) + 1}) for it in struck]
    return counted + last if race.counts else []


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
        [*lines, *map(sentence_text, audit.faults), t("THE TABLE DOES NOT PASS THE AUDIT.") if audit.faults else agrees]
    )


def _sentences(situation: Situation, now: int | None) -> list[str]:
    headline = phrase_text(situation.headline)
    if situation.at is not None:
        headline += f" {_when(situation.at, now)}"
    sentences = [
        *map(phrase_text, situation.news),
        situation.score and f"{phrase_text(situation.score)}.",
        situation.place and _place(situation.place),
        headline and f"{headline}.",
        situation.detail and phrase_text(situation.detail),
    ]
    return [it for it in sentences if it]


def _place(place: TablePlace) -> str:
    if place.points is None:
        return t("You are number {rank} of {entrants}.", rank=place.rank, entrants=place.entrants)
    return tn(
        "You are number {rank} of {entrants}, with {count} point.",
        "You are number {rank} of {entrants}, with {count} points.",
        place.points,
        rank=place.rank,
        entrants=place.entrants,
    )


def _when(wall_ms: int, now: int | None) -> str:
    if now is not None and wall_ms <= now:
        return t("in a moment")
    if now is not None and wall_ms - now < 3_600_000:
        return t("in {time}", time=clock(wall_ms - now + 999))
    time = datetime.fromtimestamp(wall_ms / 1000).astimezone()
    return (
        t("at {time}", time=f"{time:%H:%M:%S}")
        if time.date() == datetime.now().astimezone().date()
        else t("on {when}", when=moment(wall_ms))
    )
