"""How a tournament stands, as anyone is told it."""

from math import inf
from typing import Final, Literal

from kabal_protocol.parts import Phrase, phrase
from kabal_protocol.tournaments.situation import Situation

from .held_runs import MOST_REPLAYS
from .news import public_news
from .reading import Reading
from .tournament import START_PATIENCE_MS, Pairing

LATE_MS: Final = 2000
"""A race that is due, and has not started after this long, is waiting for its players."""
_LAST_ROUNDS: Final = ("final", "semi_finals", "quarter_finals")
_MOST_WINNERS_NAMED: Final = 3


def stage_of(reading: Reading, *, to_organiser: bool = False) -> Situation:
    stage = _outlook(reading, to_organiser=to_organiser)
    stage.news = public_news(reading)
    return stage


def round_name(reading: Reading, number: int, form: Literal["round", "now"] = "round") -> Phrase:
    """As a name, or as a headline while it is played."""
    settings, bracket = reading.tournament.settings, reading.bracket
    if number <= settings.series_rounds or not bracket:
        return phrase(f"{form}.numbered", round=number, rounds=settings.rounds)
    if (to_go := bracket[-1].round - number) < len(_LAST_ROUNDS):
        return phrase(f"{form}.{_LAST_ROUNDS[to_go]}")
    return phrase(f"{form}.last", count=2 ** (to_go + 1))


def waiting_for_ruling(reading: Reading, match: Pairing) -> Situation:
    replayed = reading.replays[match.round, match.slot, match.held] < MOST_REPLAYS
    return Situation(
        headline=phrase("now.ruling_ends"),
        at=reading.on_wall(match.held_until),
        detail=phrase("next.held_replayed" if replayed else "next.held_counts_not"),
    )


def _outlook(reading: Reading, *, to_organiser: bool) -> Situation:
    tournament, progress = reading.tournament, reading.tournament.progress
    if tournament.state == "finished":
        return Situation(headline=_ending(reading), detail=_why_it_ended(reading))
    if tournament.state == "paused":
        return Situation(headline=phrase("now.paused"), detail=phrase("next.resume"))
    if progress.held_until:
        at = reading.on_wall(progress.held_until)
        return Situation(headline=phrase("now.ruling_ends"), at=at, detail=phrase("next.held_counts_not"))
    if tournament.ends_at is not None:
        if reading.now >= tournament.ends_at:
            return Situation(headline=phrase("now.time_up"), detail=phrase("next.last_duels"))
        return Situation(headline=phrase("now.arena_ends"), at=reading.on_wall(tournament.ends_at))
    in_play = [it for it in reading.bracket if all(it.players) and not it.winner]
    if in_play and all(it.held and not it.live for it in in_play):
        return waiting_for_ruling(reading, min(in_play, key=lambda it: it.held_until or 0))
    if tournament.seeded and reading.is_match:
        return Situation(headline=phrase("now.match"))
    if tournament.seeded or progress.live:
        return Situation(headline=round_name(reading, reading.round_in_play or progress.round, "now"))
    return _before_a_start(reading, to_organiser=to_organiser)


def _before_a_start(reading: Reading, *, to_organiser: bool) -> Situation:
    tournament, number, starts = reading.tournament, reading.tournament.progress.next_round, reading.next_start
    if tournament.short_of_deals:
        return Situation(headline=phrase("now.deal"), detail=phrase("next.deal"))
    if not tournament.is_arena and (waiting := _waiting_for_players(reading)):
        return waiting
    again = any(it.round == number for it in tournament.progress.rounds)
    what = "arena" if tournament.is_arena else "replay" if again else "round" if number else "knockout"
    how = "starts" if starts is not None else "by_you" if to_organiser else "by_hand"
    return Situation(headline=phrase(f"now.{what}_{how}", **({"round": number} if number else {})), at=starts)


def _waiting_for_players(reading: Reading) -> Situation | None:
    tournament, starts = reading.tournament, reading.next_start
    too_few = len(reading.entered) < 2
    overdue = starts is not None and starts + LATE_MS <= reading.wall
    if tournament.state == "open":
        if overdue and starts and not reading.is_match:
            return Situation(headline=phrase("now.too_few_ends"), at=starts + START_PATIENCE_MS)
        return Situation(headline=phrase("now.too_few")) if too_few and starts is None else None
    if not (tournament.progress.next_round and (too_few or overdue)):
        return None
    at = reading.on_wall(tournament.gives_up_at)
    why = phrase("next.two_needed" if len(reading.entered) == 1 else "next.not_here")
    return Situation(headline=phrase("now.too_few_ends" if at else "now.too_few"), at=at, detail=why)


def _why_it_ended(reading: Reading) -> Phrase | None:
    tournament, ranks = reading.tournament, reading.ranks.values()
    if tournament.progress.closed:
        return phrase("ruling.close")
    by_organiser = any(it.action == "finish" for it in reading.log)
    if not any(it.raced for it in reading.members.values()):
        came_up_short = (tournament.settings.starts or inf) <= (tournament.finished_wall or 0)
        return phrase("next.too_few_came") if came_up_short and not (by_organiser or reading.is_match) else None
    if not any(ranks):
        return phrase("next.nobody_played")
    if by_organiser and not tournament.is_arena and not tournament.played_out(reading.now):
        return phrase("next.ended_early")
    if tournament.progress.next_round:
        return phrase("next.too_few_left", round=tournament.progress.next_round)
    if 1 in ranks:
        return None
    return phrase("next.no_final") if reading.bracket else phrase("next.no_run_counts")


def _ending(reading: Reading) -> Phrase:
    if not any(it.raced for it in reading.members.values()):
        return phrase("now.called_off")
    winners = [reading.members[player].name for player, rank in reading.ranks.items() if rank == 1]
    if not winners:
        return phrase("now.no_winner")
    if len(winners) > _MOST_WINNERS_NAMED:
        return phrase("now.shared_by_many", count=len(winners))
    *others, last = winners
    return phrase("now.shared", names=", ".join(others), name=last) if others else phrase("now.won", name=last)
