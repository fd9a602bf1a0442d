"""How a tournament stands, as anyone is told it."""

from typing import Final, Literal

from kabal_protocol.tournaments.sentences import phrase
from kabal_protocol.tournaments.situation import Phrase, Situation

from .news import public_news
from .reading import Reading

_LAST_ROUNDS: Final = ("final", "semi_finals", "quarter_finals")
_MOST_WINNERS_NAMED: Final = 3


def stage_of(reading: Reading, *, to_organiser: bool = False) -> Situation:
    stage = _outlook(reading, to_organiser=to_organiser)
    stage.news = public_news(reading)
    return stage


def round_name(reading: Reading, number: int, form: Literal["round", "now"] = "round") -> Phrase:
    """As a name, or as a headline while it is played."""
    settings, bracket = reading.tournament.settings, reading.tournament.progress.bracket
    if number <= settings.series_rounds or not bracket:
        return phrase(f"{form}.numbered", round=number, rounds=settings.rounds)
    if (to_go := bracket[-1].round - number) < len(_LAST_ROUNDS):
        return phrase(f"{form}.{_LAST_ROUNDS[to_go]}")
    return phrase(f"{form}.last", count=2 ** (to_go + 1))


def _outlook(reading: Reading, *, to_organiser: bool) -> Situation:
    tournament, progress = reading.tournament, reading.tournament.progress
    if tournament.state == "finished":
        return Situation(headline=_ending(reading))
    if tournament.state == "paused":
        return Situation(headline=phrase("now.paused"), detail=phrase("next.resume"))
    if tournament.ends_at is not None:
        if reading.now >= tournament.ends_at:
            return Situation(headline=phrase("now.time_up"), detail=phrase("next.last_duels"))
        return Situation(headline=phrase("now.arena_ends"), at=reading.on_wall(tournament.ends_at))
    if tournament.seeded and reading.is_match:
        return Situation(headline=phrase("now.match"))
    if tournament.seeded or progress.live:
        return Situation(headline=round_name(reading, reading.round_in_play or progress.round, "now"))
    return _before_a_start(reading, to_organiser=to_organiser)


def _before_a_start(reading: Reading, *, to_organiser: bool) -> Situation:
    tournament, number, starts = reading.tournament, reading.tournament.progress.next_round, reading.next_start
    running, due = tournament.state == "running", starts is not None and starts <= reading.wall
    if len(reading.entered) < 2 and not tournament.is_arena:
        if running and number:
            return Situation(headline=phrase("now.too_few"), detail=phrase("next.two_needed"))
        if not running and (due or starts is None):
            return Situation(headline=phrase("now.too_few"))
    if tournament.short_of_deals:
        return Situation(headline=phrase("now.deal"), detail=phrase("next.deal"))
    if running and due and number and not any(it.connected and not it.sitting_out for it in reading.entered):
        return Situation(headline=phrase("now.nobody_here"))
    again = any(it.round == number for it in tournament.progress.rounds)
    what = "arena" if tournament.is_arena else "replay" if again else "round" if number else "knockout"
    how = "starts" if starts is not None else "by_you" if to_organiser else "by_hand"
    return Situation(headline=phrase(f"now.{what}_{how}", **({"round": number} if number else {})), at=starts)


def _ending(reading: Reading) -> Phrase:
    if not any(it.raced for it in reading.members.values()):
        return phrase("now.unplayed")
    winners = [reading.members[player].name for player, rank in reading.ranks.items() if rank == 1]
    if not winners:
        return phrase("now.no_winner")
    if len(winners) > _MOST_WINNERS_NAMED:
        return phrase("now.shared_by_many", count=len(winners))
    *others, last = winners
    return phrase("now.shared", names=", ".join(others), name=last) if others else phrase("now.won", name=last)
