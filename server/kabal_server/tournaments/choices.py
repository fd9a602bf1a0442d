"""From what an organiser asks for to a tournament's settings, and which of them can still be changed."""

from typing import Any, Final

from kabal_engine import Refusal, find_game
from kabal_protocol.tournaments.parts import TournamentSettings
from kabal_protocol.tournaments.requests import Choices
from kabal_server.core.days import DAY_MS

from .tournament import Tournament

FURTHEST_START_MS: Final = 366 * DAY_MS
CLOCK_SLACK_MS: Final = 60_000
_ANY_TIME: Final = {"door", "listed", "bots", "show_join_code", "timed", "break_ms", "duration_ms"}


def chosen(settings: TournamentSettings, choices: Choices | None, wall: int) -> TournamentSettings:
    """Raises Refusal for choices that contradict each other."""
    choices = choices or Choices()
    given: dict[str, Any] = {
        name: value for name in Choices.model_fields if (value := getattr(choices, name)) is not None
    }
    if games := choices.games or (choices.game is not None and [choices.game]):
        given["games"] = [find_game(game).id for game in games]
    if choices.break_ms is not None:
        given.setdefault("timed", True)
    if choices.deals is not None:
        given["numbered"] = bool(choices.deals)
    if choices.grade == "any":
        given["grade"] = None
    if choices.starts is not None:
        given["starts"] = choices.starts or None
    settings = settings.model_copy(update={name: given[name] for name in given.keys() - {"game", "deals"}})

    if not settings.games:
        raise Refusal.of("bad_tournament.no_game")
    if settings.best_of % 2 == 0:
        raise Refusal.of("bad_tournament.even", best_of=settings.best_of)
    if settings.series_rounds and settings.drop >= settings.rounds:
        raise Refusal.of("bad_tournament.drop", rounds=settings.rounds)
    if choices.deals and len(choices.deals) > settings.series_rounds:
        raise Refusal.of("bad_tournament.deals", deals=len(choices.deals), rounds=settings.series_rounds)
    if choices.starts and not wall - CLOCK_SLACK_MS <= choices.starts <= wall + FURTHEST_START_MS:
        raise Refusal.of("bad_tournament.starts")
    return settings


def check_changeable(tournament: Tournament, settings: TournamentSettings, changed: list[str]) -> None:
    if "starts" in changed and tournament.state != "open":
        raise Refusal.of("not_now.started")
    if tournament.seeded and {"best_of", "qualifiers", "rounds", "drop", "deals"}.intersection(changed):
        raise Refusal.of("not_now.seeded")
    if tournament.progress.live and not tournament.runs_itself and set(changed) - _ANY_TIME - {"name"}:
        raise Refusal.of("not_now.between_rounds")
    if settings.series_rounds < (started := max((it.round for it in tournament.progress.rounds), default=0)):
        raise Refusal.of("bad_tournament.rounds_played", rounds=started)
