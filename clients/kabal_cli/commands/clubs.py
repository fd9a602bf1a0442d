"""`kabal club`: joining a club and reading its tables. Also `kabal coming`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from kabal_engine import GAMES

from ..text.language import t
from ..text.output import note, warn
from . import club_organiser
from .boards import Limit
from .caller import Caller, Reader
from .club_organiser import Code, look_up, print_club
from .options import DateOption, OptionalGame, Yes, code_argument, code_option, described, out_option
from .shared_options import Commands

app = Commands(help=t("Join a club, read its tables, or organise one."), no_args_is_help=True)


@described(t("List the tournaments that are coming, with the address of their calendar."))
def coming(
    caller: Reader,
    club: Annotated[str | None, code_option(t("A club's, in place of the server's."))] = None,
    limit: Limit = 20,
) -> None:
    from ..text.clubs import calendar_line, describe_coming

    caller.show(
        lambda api: api.coming(club, limit=limit),
        lambda it: f"{describe_coming(it)}\n{calendar_line(caller.url, club, it)}",
    )


@app.command(help=t("Join a club."))
def join(caller: Caller, invitation: Annotated[str, code_argument(t("Its code or link."))]) -> None:
    print_club(caller, caller.ask(lambda client: client.clubs.join(invitation), create=True))


@app.command(help=t("Leave a club. Your results stay."))
def leave(caller: Caller, code: Code, yes: Yes = False) -> None:
    from ..text.clubs import COST_OF_LEAVING

    warn(COST_OF_LEAVING, yes=yes)
    club = caller.ask(lambda client: client.clubs.leave(code))
    caller.report(club, t("You have left {name}.", name=club.name))


@app.command("list", help=t("List the clubs that you are in."))
def list_clubs(caller: Caller) -> None:
    from ..text.clubs import NO_CLUBS, clubs_rows
    from ..text.formatting import columns

    own = caller.ask(lambda client: client.clubs.own())
    caller.report({"clubs": [it.model_dump() for it in own]}, columns(clubs_rows(own)) if own else NO_CLUBS)


@app.command(help=t("Show a club's members, weekly tournaments and seasons."))
def show(caller: Caller, code: Code) -> None:
    print_club(caller, look_up(caller, code))


@app.command(help=t("Show the members' boards of the dailies."))
def daily(caller: Caller, code: Code, game: OptionalGame = None, date: DateOption = None) -> None:
    from kabal_client import Client
    from kabal_protocol.clubs.messages import ClubDaily

    from ..text.clubs import as_board
    from ..text.listings import describe_board

    async def boards(client: Client) -> list[ClubDaily]:
        return [await client.clubs.daily(code, it, date) for it in ([game.id] if game else GAMES)]

    for board in caller.ask(boards):
        caller.report(board, describe_board(as_board(board)))


@app.command(help=t("Show a season's table."))
def season(
    caller: Reader,
    code: Code,
    season: Annotated[str | None, typer.Argument(help=t("Its name. Default: the present one."))] = None,
    out: Annotated[Path | None, out_option(t("Save the whole table for a spreadsheet."), "--csv")] = None,
    format: Annotated[Literal["csv", "xlsx"] | None, typer.Option(help=t("Default: as the file's name says."))] = None,
) -> None:
    from kabal_client import Api

    from ..storage.exports import STANDARD_OUTPUT, save_new
    from ..text.clubs import describe_season

    if format and not out:
        raise typer.BadParameter(t("Give --out too, to say where the table is to be saved."))
    if out != STANDARD_OUTPUT:
        caller.show(lambda api: api.season(code, season), describe_season)
    if out:
        fetch = Api.season_xlsx if (format or out.suffix.lower()[1:]) == "xlsx" else Api.season_csv
        save_new(out, caller.read(lambda api: fetch(api, code, season)))
        if out != STANDARD_OUTPUT:
            note(t("Saved {path}.", path=out))


app.add_typer(club_organiser.app)
