"""`kabal tournament`: playing in one, watching it, and reading and checking its results."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from ..text.language import t
from ..text.output import warn
from . import organiser
from .analysis import Key
from .boards import Limit, Page
from .caller import Caller, Player, Reader
from .options import Yes, code_argument, out_option, run_async
from .organiser import Code
from .shared_options import Commands

app = Commands(help=t("Play, watch, organise or audit a tournament."), no_args_is_help=True)
Club = Annotated[str | None, typer.Option(metavar="CODE", help=t("Only this club's."))]


@app.command(help=t("Enter a tournament, or go back to one, and play its races as they come."))
def join(
    caller: Player,
    code: Annotated[str, code_argument(t("Its join code or link. Once you are entered, its code will do."))],
    later: Annotated[bool, typer.Option("--later", help=t("Only enter, and come back when it starts."))] = False,
) -> None:
    from ..line.contest import enter_for_later
    from ..play.intent import JoinTournament

    if later:
        return run_async(enter_for_later(code, caller.server, caller.name, as_json=caller.as_json))
    return caller.play(JoinTournament(code))


@app.command(help=t("Be dealt no cards for a while."))
def sit_out(
    caller: Caller, code: Code, back: Annotated[bool, typer.Option("--back", help=t("Be dealt in again."))] = False
) -> None:
    from ..text.tournaments import what_next

    after = caller.ask(lambda client: client.tournaments.sit_out(code, not back))
    caller.report(after, what_next(after))


@app.command(help=t("Withdraw. Your results stay."))
def leave(caller: Caller, code: Code, yes: Yes = False) -> None:
    from ..text.tournaments import COST_OF_WITHDRAWING, what_next

    warn(COST_OF_WITHDRAWING, yes=yes)
    after = caller.ask(lambda client: client.tournaments.leave(code))
    caller.report(after, what_next(after) or t("It is over."))


@app.command(help=t("Show a tournament's table and bracket."))
def show(
    caller: Reader,
    code: Code,
    log: Annotated[bool, typer.Option("--log", help=t("Show its rulings instead."))] = False,
    runs: Annotated[bool, typer.Option("--runs", help=t("Show its runs instead, with their ids."))] = False,
    round: Annotated[int | None, typer.Option(min=1, max=1000, help=t("Show only this round's runs."))] = None,
) -> None:
    from ..text.tournament_rows import describe_log, describe_runs
    from ..text.tournaments import describe_tournament

    if not (log or runs or round):
        caller.show(lambda api: api.tournament(code), describe_tournament)
    if runs or round:
        caller.show(lambda api: api.tournament_runs(code, round=round), describe_runs)
    if log:
        caller.show(lambda api: api.tournament_log(code), describe_log)


@app.command(help=t("Follow a tournament until it has finished. Its organisers can direct it from the full screen."))
def watch(caller: Player, code: Code) -> None:
    from kabal_client import Api

    from ..line.tournament_reports import watch_tournament
    from ..play.intent import WatchTournament

    if caller.full_screen:
        from ..tui.launch import launch

        raise typer.Exit(launch(caller.server, caller.name, WatchTournament(code)))
    run_async(watch_tournament(Api(caller.url), code, as_json=caller.as_json))


@app.command("list", help=t("List the public tournaments that are coming or under way."))
def list_tournaments(
    caller: Caller,
    mine: Annotated[bool, typer.Option("--mine", help=t("Those that you play in or organise."))] = False,
    player: Annotated[str | None, typer.Option(metavar="NAME", help=t("Those of a player."))] = None,
    club: Club = None,
    after: Page = None,
    limit: Limit = 20,
) -> None:
    from ..text.tournament_rows import describe_tournaments

    if mine + bool(player) + bool(club) > 1:
        raise typer.BadParameter(t("Give only one of --mine, --player and --club."))
    who = caller.who() if mine else player
    caller.show(
        lambda api: api.tournaments(player=who, club=club, after=after, limit=limit),
        describe_tournaments,
        name=caller.name or who,
    )


@app.command(
    help=t("List the tournaments that have finished, oldest first. One comes again if a ruling changes its table.")
)
def results(
    caller: Reader,
    after: Annotated[
        int, typer.Option(min=0, metavar="NUMBER", help=t("The number of the last one that you had."))
    ] = 0,
    follow: Annotated[bool, typer.Option("--follow", help=t("Stay, and print each one as it comes."))] = False,
    club: Club = None,
) -> None:
    from ..line.tournament_reports import print_results

    caller.read(lambda api: print_results(api, after, club, follow=follow, as_json=caller.as_json))


@app.command(help=t("Save a tournament's table: as CSV or xlsx for a spreadsheet, or as JSON."))
def export(
    caller: Reader,
    code: Code,
    out: Annotated[Path | None, out_option(t("Default: kabal-CODE.csv."))] = None,
    format: Annotated[
        Literal["csv", "xlsx", "json"] | None, typer.Option(help=t("Default: as the file's name says."))
    ] = None,
) -> None:
    from kabal_client import Api

    from ..analysis.download import save_table

    path = run_async(save_table(Api(caller.url), code, format, out))
    caller.report_saved(path, t("Saved {path}.", path=path))


@app.command(
    help=t("Work a tournament's table out again from its signed replays and rulings. Exits with 1 if it differs.")
)
def audit(caller: Reader, code: Code, key: Key = None) -> None:
    from dataclasses import asdict

    from kabal_client import Api
    from kabal_client.tournament_audit import audit_tournament

    from ..text.progress_bar import progress_bar
    from ..text.tournaments import describe_tournament_audit

    with progress_bar(t("Checking replays")) as on_progress:
        found = run_async(audit_tournament(Api(caller.url), code, key=key, on_progress=on_progress))
    caller.report({"agrees": not found.faults, **asdict(found)}, describe_tournament_audit(found))
    raise typer.Exit(1 if found.faults else 0)


app.add_typer(organiser.app)
