"""An offline game in line mode."""

from kabal_engine import Refusal, read_move
from kabal_engine.shortcuts import stuck

from ..play.offline_game import OfflineGame
from ..text.contests import STUCK, describe_hint
from ..text.formatting import clock, counted
from ..text.output import say
from ..text.table import draw
from .input import HELP, InputReader, automatic_move, listed_moves


async def play_offline_in_lines(game: OfflineGame) -> None:
    reader = InputReader()
    say(f"{game.game.title}, deal {game.deal}. Type help for the moves.")
    _show(game)
    while not game.over and (word := await reader.word()):
        if question := reader.question_about(word):
            say(question)
            if await reader.word() != "yes":
                say("The game goes on.")
                continue
        if word == "resign":
            return game.save(given_up=True)
        try:
            changed = _obey(game, word)
        except Refusal as refusal:
            say(f"{refusal.message} [{refusal.code}]")
            continue
        if not reader.mid_line:
            game.save()
            if word == "table" or (changed and reader.interactive):
                _show(game)
    game.save()
    won = f"You won in {clock(game.elapsed_ms)} with {counted(game.seq, 'move')}."
    return say(won if game.over else "The game is saved. The same command resumes it.")


def _obey(game: OfflineGame, word: str) -> bool:
    """Whether the table has changed."""
    seq = game.seq
    match word:
        case "help" | "?":
            say(HELP)
        case "hint":
            say(describe_hint(game.hint()))
        case "moves":
            say(listed_moves(game.position))
        case "auto":
            while move := automatic_move(game.position):
                game.play(move)
        case "table":
            pass
        case _:
            game.play(read_move(word))
    return game.seq != seq


def _show(game: OfflineGame) -> None:
    say(f"\n{draw(game.position.table.seen())}\n{clock(game.elapsed_ms)}, {counted(game.seq, 'move')}")
    if stuck(game.position):
        say(STUCK)
