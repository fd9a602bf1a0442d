"""The commands that solve deals, and save, check and review games."""

import re
import sys
import time
from pathlib import Path
from typing import Annotated

import typer

from kabal_engine import Position, Refusal

from ..text.output import counted, emit, say
from .options import (
    DateOption,
    DealNumbers,
    GameArgument,
    GameOption,
    Json,
    Name,
    OptionalGame,
    Server,
    count_numbers,
    each_number,
    game_id,
    usage,
)


def _read_key(text: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{64}", key := text.strip().lower()):
        raise Refusal("bad_key", "A key is 64 hexadecimal digits. A server publishes its own at /api/key.")
    return key


Key = Annotated[str | None, typer.Option(parser=usage(_read_key), help="Accept only replays signed by this key.")]


def solve(
    game: GameArgument,
    numbers: DealNumbers,
    seconds: Annotated[float, typer.Option(min=0.001, max=86400, help="For each deal.")] = 10,
    positions: Annotated[int | None, typer.Option(min=1, help="The most to keep in memory.")] = None,
    fair: Annotated[bool, typer.Option("--fair", help="Play with no undo and no sight of hidden cards.")] = False,
    as_json: Json = False,
) -> None:
    """Find wins for numbered deals, or prove that there are none."""
    from kabal_engine import solver
    from kabal_engine.advice import play_fair

    from ..text.progress_bar import progress_bar

    budget = solver.Budget(positions or solver.Budget().positions, seconds, time.monotonic)
    total = count_numbers(numbers)
    with progress_bar("Solving", shown=not sys.stdout.isatty()) as report:
        for done, number in enumerate(each_number(numbers)):
            report(done, total)
            start = Position.start(game, number)
            if fair:
                end, moves = play_fair(start, budget)
                verdict = "won" if end.table.won else "lost"
            else:
                solution = solver.solve(game, start.table, budget)
                verdict, moves = solution.verdict, list(solution.moves)
            if as_json:
                emit({"deal": number, "verdict": verdict, "moves": list(map(str, moves))})
            else:
                line = f", {counted(len(moves), 'move')}: {' '.join(map(str, moves))}" if moves else ""
                say(f"Deal {number}: {verdict}{line}")


def verify(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Game records or signed replays.")],
    key: Key = None,
    as_json: Json = False,
) -> None:
    """Check game records and signed replays, with no server."""
    from ..analysis.verify import check_file

    all_valid = True
    for path in files:
        verdict = check_file(path, key)
        all_valid &= verdict.valid
        emit(verdict.fields()) if as_json else say(str(verdict))
    raise typer.Exit(0 if all_valid else 1)


def replay(
    run: Annotated[str | None, typer.Argument(help="The run's id. Default: your latest contest's.")] = None,
    out: Annotated[Path | None, typer.Option("--out", "-o", metavar="FILE", help="Default: RUN.json.")] = None,
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    """Save the signed replay of a run whose contest has closed."""
    import asyncio

    from kabal_client import Api

    from ..analysis.verify import open_text
    from ..play.sign_in import chosen_server, required_name
    from ..storage.exports import save_new

    api = Api(chosen_server(server))
    if run is None:
        history = asyncio.run(api.history(required_name(server, name)))
        if not (run := next((past.run for past in history.runs if past.closed), None)):
            raise Refusal("unknown_run", f"{history.player.name} has no recent run in a contest that has closed.")
    text = asyncio.run(api.replay_text(run))
    game = open_text(text)
    game.check()
    path = out or Path(f"{re.sub(r'[^0-9A-Za-z]', '_', run)}.json")
    save_new(path, text.encode())
    emit({"file": str(path), "run": run, "key": game.key}) if as_json else say(f"Saved {path}, signed by {game.key}")


def review(
    file: Annotated[Path, typer.Argument(metavar="REPLAY", help="A signed replay, or a game record.")],
    seconds: Annotated[float, typer.Option(min=0.001, max=86400, help="For each position searched.")] = 2,
    as_json: Json = False,
) -> None:
    """Show where the time went in a game, and where a lost one could still have been won."""
    from ..analysis.review import Report
    from ..analysis.verify import open_game
    from ..text.progress_bar import progress_bar

    game = open_game(file)
    game.check()
    times = [ms for _, ms in game.replay.moves] if game.replay else None
    with progress_bar("Searching positions") as on_progress:
        report = Report.of(game.record, game.playback, times, seconds, on_progress)
    emit(report.fields()) if as_json else say("\n".join(report.lines()))


def audit(
    game: OptionalGame = None,
    game_option: GameOption = None,
    date: DateOption = None,
    key: Key = None,
    server: Server = None,
    as_json: Json = False,
) -> None:
    """Check a closed daily's board against its signed replays. Default: yesterday's."""
    import asyncio
    from dataclasses import asdict

    from kabal_client import Api
    from kabal_client.audit import audit_daily

    from ..play.sign_in import chosen_server
    from ..text.progress_bar import progress_bar
    from ..text.wording import audit_in_words

    with progress_bar("Checking replays") as on_progress:
        api = Api(chosen_server(server))
        found = asyncio.run(audit_daily(api, game_id(game, game_option), date, key=key, on_progress=on_progress))
    emit({"agrees": not found.faults, **asdict(found)}) if as_json else say(audit_in_words(found))
    raise typer.Exit(1 if found.faults else 0)
