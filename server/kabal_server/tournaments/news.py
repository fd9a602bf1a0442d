"""What has lately happened in a tournament that its table alone does not explain."""

from collections.abc import Iterator
from typing import Final

from kabal_protocol.parts import Phrase, phrase
from kabal_protocol.tournaments.formats.knockout import MOST_TIES
from kabal_protocol.tournaments.formats.table import Result, compare
from kabal_protocol.tournaments.log import Entry

from .reading import LastRace, Reading
from .tournament import Member, Pairing

MOST_NEWS: Final = 3
_ROUND_RULINGS: Final = {
    "abort_round": "news.round_stopped",
    "replay_round": "news.round_replayed",
    "void_round": "news.round_void",
}
_RUN_RULINGS: Final = {"strike": "struck", "hold": "held", "restore": "restored"}


def public_news(reading: Reading) -> list[Phrase]:
    """Since the latest race began."""
    since = max((it.number for it in reading.log if it.contest), default=0)
    news = round_news(reading, since)
    rulings = (it for it in reading.run_rulings.values() if it.number > since and it.run not in reading.ruled_late)
    news += [_about_a_run(reading, it) for it in rulings]
    progress = reading.tournament.progress
    if progress.seeds and progress.round <= reading.bracket[0].round and reading.tournament.state != "finished":
        cut = reading.members[progress.seeds[-1]].line.cut
        news += [phrase(f"news.cut_{cut}")] if cut else []
    news += filter(None, (_about_a_match(reading, it) for it in reading.bracket if it.round >= progress.round))
    return news[-MOST_NEWS:]


def round_news(reading: Reading, since: int) -> list[Phrase]:
    """The rounds of the series that are yet to be played again, or were made void after that entry of the log."""
    statuses = {it.round: it.status for it in reading.tournament.progress.rounds}
    over = reading.tournament.state == "finished"
    return [
        phrase(_ROUND_RULINGS["void_round" if over else entry.action], round=number)
        for number, entry in reading.round_rulings.items()
        if entry.by
        if statuses.get(number) in ("to_replay", "live") or (statuses.get(number) == "void" and entry.number > since)
    ]


def own_news(reading: Reading, member: Member) -> list[Phrase]:
    """Since their own last race began."""
    last = reading.last_races.get(member.player_id)
    since = last.race.entry.number if last else 0
    news = round_news(reading, since)
    if last:
        news += _about_own_race(reading, member, last)
    if (ruling := reading.run_rulings.get(member.player_id)) and ruling.number > since:
        late = ruling.run in reading.ruled_late
        news.append(phrase("own.ruled_late") if late else phrase(f"own.{_RUN_RULINGS[ruling.action]}"))
        news += [phrase("own.reason", reason=ruling.reason)] if ruling.by and ruling.reason else []
    if reading.tournament.seeded:
        news += _about_own_match(reading, member) if last_played(reading, member) else _about_the_draw(reading, member)
    if reading.tournament.state == "finished" and any(reading.ranks.values()) and not reading.ranks[member.player_id]:
        news.append(phrase("own.no_place"))
    return news


def verdict(reading: Reading, member: Member, last: LastRace) -> Phrase | None:
    race, run = last
    match = reading.match_of(member)
    if race.void == "held":
        return phrase("verdict.replayed")
    if race.void:
        return phrase("verdict.stopped" if run.outcome == "stopped" else "verdict.void")
    if settled := _fate(reading, member, last):
        return phrase(settled)
    if ruling := reading.sheet.struck.get(run.id):
        return phrase(f"verdict.{_RUN_RULINGS[ruling.action]}")
    if match and match.held and match.held_duel == run.contest_id:
        return phrase("verdict.pending")
    if duel := _duel(reading, member, last):
        return phrase(("verdict.lost", "verdict.tied", "verdict.won")[compare(*duel) + 1])
    return None


def last_played(reading: Reading, member: Member) -> Pairing | None:
    """Their latest match in which there has been a duel or a walkover."""
    way = reversed(reading.matches.get(member.player_id, []))
    last = reading.last_races.get(member.player_id)
    return next(
        (it for it in way if it.walkover or (last and not it.bye and it.round <= (last.race.entry.round or 0))), None
    )


def _fate(reading: Reading, member: Member, last: LastRace) -> str | None:
    """Whether they have gone on in the bracket, once that is settled."""
    if not reading.tournament.seeded:
        return None
    match, out = last_played(reading, member), reading.is_out(member)
    if match and not match.winner:
        return None
    if match is reading.bracket[-1]:
        if reading.is_match:
            return "verdict.match_lost" if out else "verdict.match_won"
        return "verdict.runner_up" if out else "verdict.champion"
    return "verdict.out" if out else "verdict.through" if match or last.race.entry.slot is None else None


def _duel(reading: Reading, member: Member, last: LastRace) -> tuple[Result, Result] | None:
    """Their own result and their rival's, if the race is a duel that has closed."""
    entry = last.race.entry
    scored = reading.sheet.results_in(last.race, reading.results) if entry.action == "duel_started" else None
    rival = reading.other(entry.players, member)
    return (scored[member.player_id], scored[rival.player_id]) if scored and rival else None


def _about_a_run(reading: Reading, ruling: Entry) -> Phrase:
    return phrase(f"news.{_RUN_RULINGS[ruling.action]}", name=reading.members[ruling.player or ""].name)


def _about_own_race(reading: Reading, member: Member, last: LastRace) -> Iterator[Phrase]:
    (race, run), is_duel = last, last.race.entry.action == "duel_started"
    if race.void:
        played_again = (match := reading.match_of(member)) and match.again and reading.tournament.state != "finished"
        yield from [phrase("own.duel_void")] if is_duel and not played_again else []
        return
    if run.outcome == "abandoned" and member.entered:
        yield phrase("own.away")
    if run.outcome == "timeout" and not run.moves and member.sitting_out:
        yield phrase("own.idle")
    rival = reading.other(race.entry.players, member) if is_duel else None
    if rival and (ruling := reading.sheet.struck.get(race.entry.runs[rival.player_id])):
        yield from [_about_a_run(reading, ruling)] * (ruling.run not in reading.ruled_late)
    counted = reading.tournament.is_arena and run.id not in reading.sheet.struck
    if counted and (duel := _duel(reading, member, last)) and (scores := member.line.scores):
        if scores[-1] or compare(*duel) < 0:
            yield phrase("own.duel_points", points=scores[-1] or 0)
        elif duel[0]:
            yield phrase("own.no_card")


def _about_a_match(reading: Reading, match: Pairing) -> Phrase | None:
    if not all(match.players):
        return None
    one, other = (reading.members[it or ""] for it in match.players)
    if match.walkover:
        winner, loser = (one, other) if match.winner == one.player_id else (other, one)
        return phrase("news.walkover", winner=winner.name, loser=loser.name)
    if match.by_seed:
        return phrase("news.by_seed", name=_better_seed(reading, match))
    tied = match.again == "tie" and reading.tournament.state != "finished"
    return phrase("news.tie", one=one.name, other=other.name) if tied else None


def _better_seed(reading: Reading, match: Pairing) -> str:
    seeds = reading.tournament.progress.seeds or []
    return reading.members[min(filter(None, match.players), key=seeds.index)].name


def _about_the_draw(reading: Reading, member: Member) -> Iterator[Phrase]:
    way = reading.matches.get(member.player_id, [])
    if reading.tournament.settings.series_rounds and member.played and member.entered:
        yield phrase("own.qualified" if way else "own.cut", count=len(reading.tournament.progress.seeds or []))
        if cut := member.line.cut:
            yield phrase(f"own.cut_{cut}")
    if way and way[0].bye:
        yield phrase("own.bye")


def _about_own_match(reading: Reading, member: Member) -> Iterator[Phrase]:
    match = last_played(reading, member)
    if not match or not (rival := reading.other(match.players, member)):
        return
    won = match.winner == member.player_id
    if match.walkover:
        yield from [phrase("own.walkover_won" if won else "own.walkover_lost", name=rival.name)] * member.entered
        return
    if match.by_seed:
        yield phrase("news.by_seed", name=_better_seed(reading, match))
    if match.again and reading.tournament.state != "finished":
        yield phrase(f"own.again_{match.again}")
        if match.ties == MOST_TIES - 1:
            yield phrase("own.last_tie", name=_better_seed(reading, match))
    if match.winner and not won and match is not reading.bracket[-1]:
        yield phrase("own.beaten", name=rival.name)
