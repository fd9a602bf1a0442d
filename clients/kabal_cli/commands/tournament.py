"""`kabal tournament`: playing in one, watching it, and reading and checking its results."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from ..text.language import t
from ..text.output import report
from . import organiser
from .analysis import Key
from .boards import Limit, Page
from .contests import play
from .options import Json, Name, Plain, Server, Yes, at_a_terminal, out_option, report_saved
from .organiser import Code, read_code

app = typer.Typer(help=t("Play, watch, organise or audit a tournament."), no_args_is_help=True)
Club = Annotated[str | None, typer.Option(metavar="CODE", help=t("Only this club's."))]


@app.command(help=t("Enter a tournament, or go back to one, and play its races as they come."))
def join(
    code: Annotated[str, typer.Argument(help=t("Its join code or link. Once you are entered, its code will do."))],
    later: Annotated[bool, typer.Option("--later", help=t("Only enter, and come back when it starts."))] = False,
    server: Server = None,
    name: Name = None,
    plain: Plain = False,
    as_json: Json = False,
) -> None:
    import asyncio

    from ..line.contest import enter_for_later
    from ..play.intent import JoinTournament

    code, server = read_code(code, server)
    if later:
        return asyncio.run(enter_for_later(code, server, name, as_json=as_json))
    return play(JoinTournament(code), server, name, None, plain=plain, as_json=as_json)


@app.command(help=t("Be dealt no cards for a while."))
def sit_out(
    code: Code,
    back: Annotated[bool, typer.Option("--back", help=t("Be dealt in again."))] = False,
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    from ..play.account import with_account
    from ..text.tournaments import what_next

    code, server = read_code(code, server)
    after = with_account(server, name, lambda client: client.tournaments.sit_out(code, not back))
    report(after.model_dump(mode="json", exclude={"id"}), what_next(after), as_json=as_json)


@app.command(help=t("Withdraw. Your results stay."))
def leave(code: Code, yes: Yes = False, server: Server = None, name: Name = None, as_json: Json = False) -> None:
    from ..play.account import warn, with_account
    from ..text.tournaments import COST_OF_WITHDRAWING, what_next

    code, server = read_code(code, server)
    warn(COST_OF_WITHDRAWING, yes=yes)
    after = with_account(server, name, lambda client: client.tournaments.leave(code))
    report(after.model_dump(mode="json", exclude={"id"}), what_next(after) or t("It is over."), as_json=as_json)


@app.command(help=t("Show a tournament's table and bracket."))
def show(
    code: Code,
    log: Annotated[bool, typer.Option("--log", help=t("Show its rulings instead."))] = False,
    runs: Annotated[bool, typer.Option("--runs", help=t("Show its runs instead, with their ids."))] = False,
    round: Annotated[int | None, typer.Option(min=1, max=1000, help=t("Show only this round's runs."))] = None,
    server: Server = None,
    as_json: Json = False,
) -> None:
    from ..line import published
    from ..text.tournament_rows import describe_log, describe_runs
    from ..text.tournaments import describe_tournament

    code, server = read_code(code, server)
    if not (log or runs or round):
        published.show(server, lambda api: api.tournament(code), describe_tournament, as_json=as_json)
    if runs or round:
        published.show(server, lambda api: api.tournament_runs(code, round=round), describe_runs, as_json=as_json)
    if log:
        published.show(server, lambda api: api.tournament_log(code), describe_log, as_json=as_json)


@app.command(help=t("Follow a tournament until it has finished. Its organisers can direct it from the full screen."))
def watch(code: Code, server: Server = None, name: Name = None, plain: Plain = False, as_json: Json = False) -> None:
    import asyncio

    from kabal_client import Api

    from ..line.tournament_reports import watch_tournament
    from ..play.intent import WatchTournament
    from ..play.sign_in import chosen_server

    code, server = read_code(code, server)
    if at_a_terminal() and not (plain or as_json):
        from ..tui.launch import launch

        raise typer.Exit(launch(server, name, WatchTournament(code)))
    asyncio.run(watch_tournament(Api(chosen_server(server)), code, as_json=as_json))


@app.command("list", help=t("List the public tournaments that are coming or under way."))
def list_tournaments(
    mine: Annotated[bool, typer.Option("--mine", help=t("Those that you play in or organise."))] = False,
    player: Annotated[str | None, typer.Option(metavar="NAME", help=t("Those of a player."))] = None,
    club: Club = None,
    after: Page = None,
    limit: Limit = 20,
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    from ..line import published
    from ..play.sign_in import required_name
    from ..text.tournament_rows import describe_tournaments

    if mine + bool(player) + bool(club) > 1:
        raise typer.BadParameter(t("Give only one of --mine, --player and --club."))
    who = required_name(server, name) if mine else player
    published.show(
        server,
        lambda api: api.tournaments(player=who, club=club, after=after, limit=limit),
        describe_tournaments,
        as_json=as_json,
        name=name or who,
    )


@app.command(
    help=t("List the tournaments that have finished, oldest first. One comes again if a ruling changes its table.")
)
def results(
    after: Annotated[
        int, typer.Option(min=0, metavar="NUMBER", help=t("The number of the last one that you had."))
    ] = 0,
    follow: Annotated[bool, typer.Option("--follow", help=t("Stay, and print each one as it comes."))] = False,
    club: Club = None,
    server: Server = None,
    as_json: Json = False,
) -> None:
    import asyncio

    from ..line.tournament_reports import print_results
    from ..play.reading import api_of

    asyncio.run(print_results(api_of(server), after, club, follow=follow, as_json=as_json))


@app.command(help=t("Save a tournament's table: as CSV or xlsx for a spreadsheet, or as JSON."))
def export(
    code: Code,
    out: Annotated[Path | None, out_option(t("Default: kabal-CODE.csv."))] = None,
    format: Annotated[
        Literal["csv", "xlsx", "json"] | None, typer.Option(help=t("Default: as the file's name says."))
    ] = None,
    server: Server = None,
    as_json: Json = False,
) -> None:
    import asyncio

    from kabal_client import Api

    from ..analysis.download import save_table
    from ..play.sign_in import chosen_server

    code, server = read_code(code, server)
    path = asyncio.run(save_table(Api(chosen_server(server)), code, format, out))
    report_saved(path, t("Saved {path}.", path=path), as_json=as_json)


@app.command(
    help=t("Work a tournament's table out again from its signed replays and rulings. Exits with 1 if it differs.")
)
def audit(code: Code, key: Key = None, server: Server = None, as_json: Json = False) -> None:
    import asyncio
    from dataclasses import asdict

    from kabal_client import Api
    from kabal_client.tournament_audit import audit_tournament

    from ..play.sign_in import chosen_server
    from ..text.progress_bar import progress_bar
    from ..text.tournaments import describe_tournament_audit

    code, server = read_code(code, server)
    with progress_bar(t("Checking replays")) as on_progress:
        found = asyncio.run(audit_tournament(Api(chosen_server(server)), code, key=key, on_progress=on_progress))
    report({"agrees": not found.faults, **asdict(found)}, describe_tournament_audit(found), as_json=as_json)
    raise typer.Exit(1 if found.faults else 0)


app.add_typer(organiser.app)
