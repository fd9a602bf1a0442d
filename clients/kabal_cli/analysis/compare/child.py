"""The process in which one bot thinks. It is sent only what a player may see.

Questions come pickled. Answers go back as JSON lines, because the parent runs nothing that a bot could have written.
"""

import json
import os
import pickle
import queue
import sys
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from typing import Any, BinaryIO, Final, TextIO, TypeAlias

from kabal_engine import GAMES, Move, Position, Refusal

Chooser: TypeAlias = Callable[[Position], object]

_MODULE_NAME: Final = "kabal_bot"
"""Not the file's own name, which may be that of a module in use here."""


def _house_bot(level: Any) -> Chooser:
    from kabal_client.bot import BUDGET, SKILLS
    from kabal_engine.advice import advise

    return lambda position: advise(position.game, position.table, BUDGET, SKILLS[level].effort).moves


def _authors_bot(file: str, member: str) -> Any:
    sys.argv = [file]
    sys.path.insert(0, str(Path(file).resolve().parent))
    loader = SourceFileLoader(_MODULE_NAME, str(Path(file).absolute()))
    spec = spec_from_loader(_MODULE_NAME, loader)
    assert spec
    module = sys.modules[_MODULE_NAME] = module_from_spec(spec)
    # Compiled afresh: cached bytecode can miss an edit made within the same second.
    exec(compile(loader.get_data(loader.path), loader.path, "exec"), vars(module))
    bot = getattr(module, member, None) if member else getattr(module, "Bot", None) or getattr(module, "choose", None)
    if not callable(bot):
        raise Refusal.of("bad_bot.no_member", member=member) if member else Refusal.of("bad_bot.no_choose")
    if isinstance(bot, type) and not hasattr(bot, "choose"):
        raise Refusal.of("bad_bot.no_method", member=bot.__name__)
    return bot


def _move_texts(choice: object) -> list[str]:
    if choice is None:
        return []
    if isinstance(choice, Move | str) or not isinstance(choice, Iterable):
        return [str(choice)]
    return [str(move) for move in choice]


def _fault(error: BaseException, file: str) -> str:
    """One line, which ends with the last place in the author's folder that the error passed through."""
    folder = Path(file).absolute().parent
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if file and frame.filename != __file__ and Path(frame.filename).parent == folder]
    if not own and isinstance(error, Refusal):
        return error.message
    what = " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")[:300]
    return f"{what} ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else what


def _private_pipes() -> tuple[BinaryIO, TextIO]:
    """Takes the pipes away from the bot, so that what it prints goes to standard error."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", encoding="ascii", buffering=1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return pipes


def _questions(pipe: BinaryIO) -> Iterator[Any]:
    """A thread reads them, so that this process ends with its parent even while the bot is stuck."""
    waiting: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def watch() -> None:
        try:
            while True:
                waiting.put(pickle.load(pipe))
        finally:
            os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
    return iter(waiting.get, None)


def main(file: str, member: str) -> None:
    pipe, answers = _private_pipes()
    questions = _questions(pipe)

    def answer(**fields: object) -> None:
        print(json.dumps(fields), file=answers)

    try:
        choose = bot = _authors_bot(file, member) if file else _house_bot(member)
    except BaseException as error:
        answer(fault=_fault(error, file))
        os._exit(1)
    answer(moves=[])
    for is_new_deal, game, *rest in questions:
        try:
            if is_new_deal and isinstance(bot, type):
                choose = bot().choose
            answer(moves=_move_texts(choose(Position(GAMES[game], *rest))))
        except BaseException as error:
            answer(fault=_fault(error, file))


if __name__ == "__main__":
    main(*sys.argv[1:])
