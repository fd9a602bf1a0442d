"""The commands that solve deals, and save, check and review games."""

from pathlib import Path
from typing import Annotated

import typer

from ..text.language import t
from ..text.output import emit, report, say
from ..text.parsing import read_key
from .caller import Caller, Reader
from .options import (
    DateOption,
    DealNumbers,
    GameArgument,
    GameOption,
    Json,
    OptionalGame,
    code_argument,
    count_numbers,
    described,
    each_number,
    game_id,
    out_option,
    usage,
)

Key = Annotated[str | None, typer.Option(parser=usage(read_key), help=t("Accept only replays signed by this key."))]


@described(t("Find wins for numbered deals, or prove that there are none."))
def solve(
    game: GameArgument,
    numbers: DealNumbers,
    seconds: Annotated[float, typer.Option(min=0.001, max=86400, help=t("For each deal."))] = 10,
    positions: Annotated[int | None, typer.Option(min=1, help=t("The most to keep in memory."))] = None,
    fair: Annotated[bool, typer.Option("--fair", help=t("Play with no undo and no sight of hidden cards."))] = False,
    as_json: Json = False,
) -> None:
    from ..analysis.solve import solve_deals

    solve_deals(game, each_number(numbers), count_numbers(numbers), seconds, positions, fair=fair, as_json=as_json)


@described(t("Check game records and signed replays, with no server."))
def verify(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help=t("Game records or signed replays."))],
    key: Key = None,
    as_json: Json = False,
) -> None:
    from ..analysis.verify import check_file

    all_valid = True
    for path in files:
        verdict = check_file(path, key)
        all_valid &= verdict.valid
        emit(verdict.fields()) if as_json else say(str(verdict))
    raise typer.Exit(0 if all_valid else 1)


@described(t("Save the signed replay of a run whose contest has closed."))
def replay(
    caller: Caller,
    run: Annotated[str | None, code_argument(t("The run's id. Default: your latest contest's."))] = None,
    out: Annotated[Path | None, out_option(t("Default: RUN.json."))] = None,
) -> None:
    from ..analysis.download import latest_closed_run, save_replay

    chosen = run or caller.read(lambda api: latest_closed_run(api, caller.who()), caller.name)
    path, key = caller.read(lambda api: save_replay(api, chosen, out), caller.name)
    caller.report_saved(path, t("Saved {path}, signed by {key}", path=path, key=key), run=chosen, key=key)


@described(t("Show where the time went in a game, and where a lost one could still have been won."))
def review(
    file: Annotated[Path, typer.Argument(metavar="REPLAY", help=t("A signed replay, or a game record."))],
    seconds: Annotated[float, typer.Option(min=0.001, max=86400, help=t("For each position searched."))] = 2,
    as_json: Json = False,
) -> None:
    from ..analysis.review import Report
    from ..analysis.verify import open_game
    from ..text.progress_bar import progress_bar

    game = open_game(file)
    game.check()
    with progress_bar(t("Searching positions")) as on_progress:
        found = Report.of(game.record, game.playback, game.times, seconds, on_progress)
    report(found.fields(), "\n".join(found.lines()), as_json=as_json)


@described(t("Check a closed daily's board against its signed replays. Default: yesterday's."))
def audit(
    caller: Reader, game: OptionalGame = None, game_option: GameOption = None, date: DateOption = None, key: Key = None
) -> None:
    from dataclasses import asdict

    from kabal_client.audit import audit_daily

    from ..text.listings import describe_audit
    from ..text.progress_bar import progress_bar

    with progress_bar(t("Checking replays")) as on_progress:
        found = caller.read(
            lambda api: audit_daily(api, game_id(game, game_option), date, key=key, on_progress=on_progress)
        )
    caller.report({"agrees": not found.faults, **asdict(found)}, describe_audit(found))
    raise typer.Exit(1 if found.faults else 0)
