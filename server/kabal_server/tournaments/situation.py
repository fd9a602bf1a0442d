"""A member's situation: why they wait, what is true of them, and what comes next. Every screen draws this."""

from typing import Final, NamedTuple

from kabal_protocol.parts import Phrase, phrase
from kabal_protocol.tournaments.parts import WaitingFor
from kabal_protocol.tournaments.situation import OwnRace, Situation, TablePlace

from .news import last_played, own_news, verdict
from .reading import Reading
from .stage import LATE_MS, round_name, waiting_for_ruling
from .tournament import Member, Pairing, walkover_at

_LEFT: Final = {"withdrawn": "now.withdrawn", "removed": "now.removed"}


class Wait(NamedTuple):
    reason: WaitingFor | None = None
    until: int | None = None
    """On the wall clock."""


def wait_of(reading: Reading, member: Member) -> Wait:
    tournament, match = reading.tournament, reading.match_of(member)
    if tournament.state == "finished" or member.status in (None, *_LEFT):
        return Wait()
    if not member.entered:
        return Wait("answer" if member.status == "invited" else "approval")
    if tournament.seeded and (match is None or match.winner):
        return Wait()
    if member.sitting_out:
        return Wait("return")
    if tournament.state != "running":
        return Wait("start" if tournament.state == "open" else "resume", reading.next_start)
    if tournament.short_of_deals:
        return Wait("deal")
    if tournament.progress.held_until:
        return Wait("ruling", reading.on_wall(tournament.progress.held_until))
    if tournament.is_arena:
        return _wait_in_arena(reading, member)
    if match:
        return _wait_in_bracket(reading, member, match)
    if tournament.progress.live:
        return Wait("round")
    return Wait("organiser" if tournament.next_at is None else "break", reading.next_start)


def situation_of(reading: Reading, member: Member, wait: Wait, stage: Situation) -> Situation:
    """`stage` is how the tournament stands, which is all that there is to tell one who does not play."""
    if member.status is None:
        return stage
    headline, at, detail = _outlook(reading, member, wait, stage)
    return Situation(
        headline=headline,
        at=at,
        detail=detail,
        news=own_news(reading, member) if member.in_table else [],
        score=_score(reading, member),
        place=_place(reading, member),
        race=_own_race(reading, member),
    )


def changes_at(reading: Reading) -> int | None:
    """The next moment, in play time, at which time alone changes someone's situation."""
    tournament = reading.tournament
    if tournament.state not in ("open", "running"):
        return None
    moments = [tournament.ends_at]
    if (starts := reading.next_start) is not None:
        moments.append(starts - reading.wall + reading.now + LATE_MS)
    if tournament.is_arena:
        moments += [it.ready_at for it in reading.entered if it.present]
    for match in reading.bracket:
        if all(match.players) and not (match.winner or match.live):
            moments.append(max(reading.members[it or ""].ready_at for it in match.players) + LATE_MS)
    return min((it for it in moments if it is not None and it > reading.now), default=None)


class _Outlook(NamedTuple):
    headline: Phrase
    at: int | None = None
    detail: Phrase | None = None


def _wait_in_arena(reading: Reading, member: Member) -> Wait:
    if max(reading.now, member.ready_at) >= (reading.tournament.ends_at or 0):
        return Wait("round")
    return Wait("break", reading.on_wall(member.ready_at)) if reading.now < member.ready_at else Wait("pairing")


def _wait_in_bracket(reading: Reading, member: Member, match: Pairing) -> Wait:
    if match.held and not match.live:
        return Wait("ruling", reading.on_wall(match.held_until))
    if match.live or not (rival := reading.rival_of(member)):
        return Wait("round" if match.live else "rival")
    ready_at = max(member.ready_at, rival.ready_at)
    if reading.now < ready_at and rival.connected and not rival.sitting_out:
        return Wait("break", reading.on_wall(ready_at))
    return Wait("rival", reading.on_wall(walkover_at([member, rival], reading.walkover_ms)))


def _outlook(reading: Reading, member: Member, wait: Wait, stage: Situation) -> _Outlook:
    general = _Outlook(stage.headline, stage.at, stage.detail)
    if reading.tournament.state == "finished":
        return general
    if member.status in _LEFT:
        return _Outlook(phrase(_LEFT[member.status]))
    other = reading.other(reading.members, member) if reading.is_match else None
    match wait.reason:
        case None:
            return _Outlook(phrase("now.out"), detail=phrase("next.watch"))
        case "answer" if other:
            return _Outlook(phrase("now.offered", name=other.name, count=reading.tournament.settings.best_of))
        case "answer":
            return _Outlook(phrase("now.invited"))
        case "start" if other:
            return _Outlook(phrase("now.offering"))
        case "approval":
            return _Outlook(phrase("now.at_the_door"), detail=phrase("next.approval"))
        case "return":
            return _sitting_out(reading, member)
        case "deal":
            return _Outlook(phrase("now.deal"), detail=phrase("next.deal"))
        case "pairing":
            return general._replace(detail=phrase("next.pairing"))
        case "break" if reading.tournament.is_arena:
            return _Outlook(phrase("now.pairing_starts"), wait.until)
        case "round" if reading.tournament.is_arena:
            return general._replace(detail=phrase("next.last_duels"))
        case "round" | "rival" | "break" | "ruling" if match := reading.match_of(member):
            return _in_bracket(reading, member, match, wait)
        case "round":
            return general._replace(detail=_during_a_round(reading, member))
    settings = reading.tournament.settings
    before_the_cut = settings.format == "cup" and not (
        reading.tournament.progress.next_round or reading.tournament.seeded
    )
    hope = phrase("next.qualifiers", count=settings.qualifiers) if before_the_cut else phrase("next.called")
    return general._replace(detail=stage.detail or hope)


def _sitting_out(reading: Reading, member: Member) -> _Outlook:
    tournament, rival, match = reading.tournament, reading.rival_of(member), reading.match_of(member)
    if rival and rival.entered and match and not (match.live or match.held) and tournament.state == "running":
        at = reading.on_wall(walkover_at([member, rival], reading.walkover_ms))
        return _Outlook(phrase("now.own_walkover"), at, phrase("next.come_back"))
    return _Outlook(phrase("now.sitting_out"), detail=phrase("next.come_back"))


def _during_a_round(reading: Reading, member: Member) -> Phrase:
    progress, last = reading.tournament.progress, reading.last_races.get(member.player_id)
    if last and last.run.contest_id in progress.live:
        return phrase("next.round_ends")
    return phrase("next.late" if progress.next_round else "next.too_late")


def _in_bracket(reading: Reading, member: Member, match: Pairing, wait: Wait) -> _Outlook:
    if not (rival := reading.rival_of(member)):
        other_half = (match.round - 1, 2 * match.slot + match.players.index(None))
        names = [reading.members[it].name for it in reading.pairings[other_half].players if it]
        who = phrase("next.other_match", one=names[0], other=names[1]) if len(names) == 2 else None
        return _Outlook(phrase("now.unknown_rival"), detail=who or phrase("next.other_matches"))
    if wait.reason == "ruling":
        waiting = waiting_for_ruling(reading, match)
        return _Outlook(waiting.headline, waiting.at, waiting.detail)
    if match.live:
        return _Outlook(phrase("now.duel", name=rival.name))
    if rival.entered and rival.connected and not rival.sitting_out:
        ready_at = max(member.ready_at, rival.ready_at)
        # A rival who is here can still be kept by another game, for which the bracket does not wait long.
        if reading.now < ready_at + LATE_MS:
            return _Outlook(phrase("now.duel_starts", name=rival.name), reading.on_wall(ready_at))
    return _Outlook(phrase("now.walkover", name=rival.name), wait.until if rival.entered else reading.wall)


def _own_race(reading: Reading, member: Member) -> OwnRace | None:
    if not (last := reading.last_races.get(member.player_id)):
        return None
    has_rounds = not (reading.tournament.is_arena or reading.is_match)
    return OwnRace(
        contest=last.run.contest_id,
        playing=not last.run.outcome,
        counts=not last.race.void,
        struck=reading.struck_in[last.run.contest_id],
        occasion=round_name(reading, last.race.entry.round or 0) if has_rounds else None,
        verdict=verdict(reading, member, last),
    )


def _score(reading: Reading, member: Member) -> Phrase | None:
    match = last_played(reading, member)
    if not match or match.walkover or reading.tournament.settings.best_of == 1:
        return None
    side = match.players.index(member.player_id)
    own, rival = match.wins[side], match.wins[1 - side]
    standing = "final" if match.winner else "ahead" if own > rival else "behind" if own < rival else "level"
    return phrase(f"score.{standing}", own=own, rival=rival)


def _place(reading: Reading, member: Member) -> TablePlace | None:
    tournament, rank = reading.tournament, reading.ranks.get(member.player_id)
    match = reading.match_of(member)
    if rank is None or reading.is_match:
        return None
    if match:
        # Until its round is over, those who are still in it are level with one whom it has put out.
        settled = tournament.state == "finished" or (match.winner and (reading.round_in_play or 0) > match.round)
        return TablePlace(rank=rank, entrants=len(reading.ranks), points=None) if settled else None
    scored = any(it is not None for it in member.line.scores)
    return TablePlace(rank=rank, entrants=len(reading.ranks), points=member.points) if scored else None
