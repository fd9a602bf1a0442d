"""`kabal club`: joining a club and reading its tables. Also `kabal coming`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from kabal_engine import GAMES

from ..text.language import t
from ..text.output import note, report
from . import club_organiser
from .boards import Limit
from .club_organiser import Code
from .options import DateOption, Json, Name, OptionalGame, Server, Yes, described, out_option
from .organiser import read_code

app = typer.Typer(help=t("Join a club, read its tables, or organise one."), no_args_is_help=True)


@described(t("List the tournaments that are coming, with the address of their calendar."))
def coming(
    club: Annotated[str | None, typer.Option(metavar="CODE", help=t("A club's, in place of the server's."))] = None,
    limit: Limit = 20,
    server: Server = None,
    as_json: Json = False,
) -> None:
    from ..line import published
    from ..play.sign_in import chosen_server
    from ..text.clubs import calendar_line, describe_coming

    club, server = read_code(club, server) if club is not None else (None, server)
    published.show(
        server,
        lambda api: api.coming(club, limit=limit),
        lambda it: f"{describe_coming(it)}\n{calendar_line(chosen_server(server), club, it)}",
        as_json=as_json,
    )


@app.command(help=t("Join a club."))
def join(
    invitation: Annotated[str, typer.Argument(help=t("Its code or link."))],
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    from ..line.clubs import as_anyone, print_club

    invitation, server = read_code(invitation, server)
    print_club(as_anyone(server, name, lambda client: client.clubs.join(invitation)), as_json=as_json)


@app.command(help=t("Leave a club. Your results stay."))
def leave(code: Code, yes: Yes = False, server: Server = None, name: Name = None, as_json: Json = False) -> None:
    from ..play.account import warn, with_account
    from ..text.clubs import COST_OF_LEAVING

    code, server = read_code(code, server)
    warn(COST_OF_LEAVING, yes=yes)
    club = with_account(server, name, lambda client: client.clubs.leave(code))
    report(club.model_dump(mode="json", exclude={"id"}), t("You have left {name}.", name=club.name), as_json=as_json)


@app.command("list", help=t("List the clubs that you are in."))
def list_clubs(server: Server = None, name: Name = None, as_json: Json = False) -> None:
    from ..play.account import with_account
    from ..text.clubs import NO_CLUBS, clubs_rows
    from ..text.formatting import columns

    own = with_account(server, name, lambda client: client.clubs.own())
    report({"clubs": [it.model_dump() for it in own]}, columns(clubs_rows(own)) if own else NO_CLUBS, as_json=as_json)


@app.command(help=t("Show a club's members, weekly tournaments and seasons."))
def show(code: Code, server: Server = None, name: Name = None, as_json: Json = False) -> None:
    from ..line.clubs import look_up, print_club

    code, server = read_code(code, server)
    print_club(look_up(server, name, code), as_json=as_json)


@app.command(help=t("Show the members' boards of the dailies."))
def daily(
    code: Code,
    game: OptionalGame = None,
    date: DateOption = None,
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    from kabal_client import Client
    from kabal_protocol.clubs.messages import ClubDaily

    from ..play.account import with_account
    from ..text.clubs import as_board
    from ..text.listings import describe_board

    code, server = read_code(code, server)

    async def boards(client: Client) -> list[ClubDaily]:
        return [await client.clubs.daily(code, it, date) for it in ([game.id] if game else GAMES)]

    for board in with_account(server, name, boards):
        report(board.model_dump(mode="json", exclude={"id"}), describe_board(as_board(board)), as_json=as_json)


@app.command(help=t("Show a season's table."))
def season(
    code: Code,
    season: Annotated[str | None, typer.Argument(help=t("Its name. Default: the present one."))] = None,
    out: Annotated[Path | None, out_option(t("Save the whole table for a spreadsheet."), "--csv")] = None,
    format: Annotated[Literal["csv", "xlsx"] | None, typer.Option(help=t("Default: as the file's name says."))] = None,
    server: Server = None,
    as_json: Json = False,
) -> None:
    import asyncio

    from ..line import published
    from ..play.reading import api_of
    from ..storage.exports import STANDARD_OUTPUT, save_new
    from ..text.clubs import describe_season

    code, server = read_code(code, server)
    if format and not out:
        raise typer.BadParameter(t("Give --out too, to say where the table is to be saved."))
    if out != STANDARD_OUTPUT:
        published.show(server, lambda api: api.season(code, season), describe_season, as_json=as_json)
    if out:
        api = api_of(server)
        fetch = api.season_xlsx if (format or out.suffix.lower()[1:]) == "xlsx" else api.season_csv
        save_new(out, asyncio.run(fetch(code, season)))
        if out != STANDARD_OUTPUT:
            note(t("Saved {path}.", path=out))


app.add_typer(club_organiser.app)
