"""Holds the headings of a piped game record against the command, so that its moves never go to another deal."""

from dataclasses import replace

from kabal_client import Run
from kabal_engine import Refusal, commitment
from kabal_engine.record import Headings

from ..play.intent import BotRace, ChallengePlayer, Daily, Intent, NewChallenge, NewRoom, Practice, QuickMatch


def agreed_game(headings: Headings, named: str) -> str:
    if headings.game and headings.game.id != named:
        raise Refusal.of("wrong_record.game", recorded=headings.game.id, game=named)
    return named


def agreed_deal(headings: Headings, number: int | None) -> int | None:
    """For a command that can be asked for a numbered deal."""
    if isinstance(headings.deal, str):
        raise Refusal.of("wrong_record.seed")
    if number and headings.deal not in (None, number):
        raise Refusal.of("wrong_record.deal", recorded=headings.deal, deal=number)
    return number or headings.deal


def with_headings(intent: Intent, headings: Headings, *, game_named: bool) -> Intent:
    """The headings fill in what the command left out."""
    if not isinstance(intent, QuickMatch | BotRace | ChallengePlayer | NewRoom | Practice | Daily | NewChallenge):
        return intent
    game = headings.game.id if headings.game and not game_named else agreed_game(headings, intent.game)
    if not isinstance(headings.deal, int):
        return replace(intent, game=game)
    if not isinstance(intent, Practice | NewRoom) or intent.grade:
        raise Refusal.of("wrong_record.secret", recorded=headings.deal)
    agreed_deal(headings, intent.deal if isinstance(intent.deal, int) else None)
    return replace(intent, game=game, deal=headings.deal)


def check_run(run: Run, headings: Headings) -> None:
    agreed_game(headings, run.game.id)
    if run.deal:
        agreed_deal(headings, run.deal)
    elif isinstance(headings.deal, int):
        raise Refusal.of("wrong_record.secret", recorded=headings.deal)
    elif headings.deal and commitment(run.game, headings.deal) != run.commitment:
        raise Refusal.of("wrong_record.seed")
