"""An offline game in line mode."""

import asyncio

from kabal_engine import Game, Refusal, read_move
from kabal_engine.shortcuts import stuck

from ..play.hints import Hints
from ..play.offline_game import OfflineGame
from ..text.contests import STUCK, describe_hint, title
from ..text.formatting import clock
from ..text.language import t, tn
from ..text.output import say
from ..text.server_words import refusal_text
from ..text.table import draw
from ..text.words import is_yes
from .headings import agreed_deal, agreed_game
from .input import HELP, InputReader, automatic_move, listed_moves


async def play_offline_in_lines(kind: Game, deal: int | None) -> None:
    reader = InputReader()
    await reader.await_headings()
    game = _open(kind, deal, reader)
    headings_at_start, word = reader.headings.deal, await reader.word()
    if reader.headings.deal != headings_at_start:
        game = _open(kind, deal, reader)
    agreed_game(reader.headings, kind.id)
    reader.check_headings(lambda headings: (agreed_game(headings, kind.id), agreed_deal(headings, game.deal)))
    hints = Hints(game, lambda: asyncio.to_thread(game.hint))
    try:
        while word:
            if question := reader.question_about(word):
                say(question)
                word = word if is_yes(await reader.word()) else "table"
            if word == "resign":
                return game.give_up()
            await _obey_and_show(game, hints, word, reader)
            word = None if game.over else await reader.word()
    finally:
        game.save()
    if game.over:
        return say(
            tn(
                "You won in {time} with {count} move.",
                "You won in {time} with {count} moves.",
                game.seq,
                time=clock(game.elapsed_ms),
            )
        )
    if reader.headings.deal:
        return say(t("The game is saved. kabal play {game} --deal {deal} resumes it.", game=kind.id, deal=game.deal))
    return say(t("The game is saved. The same command resumes it."))


def _open(kind: Game, deal: int | None, reader: InputReader) -> OfflineGame:
    """A record's moves start from the opening, so it does not resume a saved game."""
    agreed_game(reader.headings, kind.id)
    deal = agreed_deal(reader.headings, deal)
    game = OfflineGame.new(kind, deal) if reader.headings.deal else OfflineGame.open(kind, deal)
    say(" ".join([t("{game}, deal {deal}", game=title(kind.id), deal=game.deal) + ".", t("Type help for the moves.")]))
    _show(game)
    return game


async def _obey_and_show(game: OfflineGame, hints: Hints, word: str, reader: InputReader) -> None:
    seq = game.seq
    try:
        await _obey(game, hints, word)
    except Refusal as refusal:
        say(f"{refusal_text(refusal)} [{refusal.code}]")
        if reader.interactive:
            reader.drop_line()
    if reader.idle:
        game.save()
    if not reader.mid_line and (word == "table" or (game.seq != seq and reader.interactive)):
        _show(game)


async def _obey(game: OfflineGame, hints: Hints, word: str) -> None:
    match word:
        case "help" | "?":
            say(HELP)
        case "hint":
            say(describe_hint(await hints.next()))
        case "moves":
            say(listed_moves(game.position))
        case "auto":
            while move := automatic_move(game.position):
                game.play(move)
        case "table":
            pass
        case _:
            game.play(read_move(word))


def _show(game: OfflineGame) -> None:
    moves = tn("{count} move", "{count} moves", game.seq)
    say(f"\n{draw(game.position.table.seen())}\n{clock(game.elapsed_ms)}, {moves}")
    if stuck(game.position):
        say(STUCK)
