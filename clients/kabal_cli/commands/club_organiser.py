"""The `kabal club` commands that are for its organisers."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from ..text.language import t
from ..text.parsing import read_date, read_time_of_day, read_weekday
from . import organiser as terms
from .options import Json, Name, Server, Yes, game_id, usage
from .organiser import Who, read_code

if TYPE_CHECKING:
    from kabal_client import Client
    from kabal_protocol.clubs.messages import Club
    from kabal_protocol.clubs.parts import ClubAction

    from ..line.clubs import Work

app = typer.Typer()
Code = Annotated[str, typer.Argument(help=t("The club's code or link."))]
About = Annotated[str | None, typer.Option(help=t("A line about it, which anyone can read."))]
Zone = Annotated[str | None, typer.Option(help=t("The time zone of its weeklies and seasons, such as Europe/Oslo."))]
Day = Annotated[str, typer.Option(parser=usage(read_date), metavar="YYYY-MM-DD", help=t("In the club's zone."))]
WeeklyName = Annotated[str, typer.Argument(help=t("Its name, or its number in `kabal club show`."))]


def _code(context: typer.Context) -> str:
    return read_code(context.params["code"], None)[0]


def _change(context: typer.Context, work: "Work", cost: str = "") -> None:
    from ..line.clubs import print_club
    from ..play.account import warn, with_account

    options = context.params
    if cost:
        warn(cost, yes=options["yes"])
    _, server = read_code(options["code"], options["server"])
    print_club(with_account(server, options["name"], work), as_json=options["as_json"])


def _manage(context: typer.Context, action: "ClubAction", cost: str = "", **fields: Any) -> None:
    _change(context, lambda client: client.clubs.manage(_code(context), action, **fields), cost)


@app.command(help=t("Found a club, and print its invitation."))
def create(
    title: Annotated[str, typer.Argument(help=t("The club's name."))],
    zone: Annotated[
        str, typer.Option(prompt=t("Its time zone, such as Europe/Oslo"), help=t("Such as Europe/Oslo, or Oslo."))
    ],
    about: About = None,
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    from ..line.clubs import as_anyone, print_club, print_club_invitation

    club = as_anyone(server, name, lambda client: client.clubs.create(title, zone=zone, about=about or ""))
    print_club(club, as_json=as_json)
    if not as_json:
        print_club_invitation(club, server, as_json=False)


@app.command(help=t("Print the club's invitation, with its QR code."))
def invite(
    code: Code,
    new: Annotated[bool, typer.Option("--new", help=t("Make a new one, and end the old."))] = False,
    end: Annotated[bool, typer.Option("--end", help=t("Take no new members."))] = False,
    yes: Yes = False,
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    from ..line.clubs import look_up, print_club_invitation
    from ..play.account import warn, with_account
    from ..text.clubs import COST_OF_ENDING_INVITATION

    if new and end:
        raise typer.BadParameter(t("Give only one of --new and --end."))
    code, server = read_code(code, server)
    if not (new or end):
        return print_club_invitation(look_up(server, name, code), server, as_json=as_json)
    warn(COST_OF_ENDING_INVITATION, yes=yes)
    club = with_account(server, name, lambda it: it.clubs.manage(code, "new_invitation" if new else "end_invitation"))
    return print_club_invitation(club, server, as_json=as_json)


@app.command("set", help=t("Change the club's name, description or time zone."))
def change_club(
    context: typer.Context,
    code: Code,
    title: Annotated[str | None, typer.Option(help=t("A new name for the club."))] = None,
    about: About = None,
    zone: Zone = None,
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    _manage(context, "set", name=title, about=about, zone=zone)


def _add_member_command(action: "ClubAction", summary: str) -> None:
    @app.command(action.replace("_", "-"), help=summary)
    def command(
        context: typer.Context, code: Code, player: Who, server: Server = None, name: Name = None, as_json: Json = False
    ) -> None:
        _manage(context, action, player=player)


_add_member_command("remove", t("Remove a member from the club, its tournaments and its season."))
_add_member_command("readmit", t("Let a removed player join by the invitation again."))
_add_member_command("add_organiser", t("Make a member an organiser of the club and its tournaments."))
_add_member_command("drop_organiser", t("End an organiser's role. They stay a member."))


@app.command(help=t("Have a tournament held every week."))
def add_weekly(
    context: typer.Context,
    code: Code,
    title: Annotated[str, typer.Argument(help=t("Its name. Each tournament gets its date too."))],
    weekday: Annotated[str, typer.Argument(help=t("Such as friday or fri."))],
    time: Annotated[str, typer.Argument(help=t("Such as 19:00, in the club's zone."))],
    format: Literal["series", "knockout", "cup", "arena"] = "series",
    games: terms.Games = None,
    rounds: terms.Rounds = None,
    drop: terms.Drop = None,
    grade: terms.Grade = None,
    best_of: terms.BestOf = None,
    qualifiers: terms.Qualifiers = None,
    duration: terms.Duration = None,
    break_: terms.Break = None,
    timed: terms.Timed = None,
    undo: terms.UndoRule = None,
    limit: terms.TimeLimit = None,
    grace: terms.Grace = None,
    door: terms.Door = None,
    listed: terms.Listed = None,
    bots: terms.Bots = None,
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    when = usage(read_weekday)(weekday), usage(read_time_of_day)(time)
    choices = {"format": format, "games": [game_id(None, None)], **terms.choices_in(context.params)}
    _change(context, lambda client: client.clubs.add_weekly(_code(context), title, *when, **choices))


def _add_weekly_command(action: "ClubAction", summary: str) -> None:
    @app.command(action.replace("_", "-"), help=summary)
    def command(
        context: typer.Context,
        code: Code,
        weekly: WeeklyName,
        yes: Yes = False,
        server: Server = None,
        name: Name = None,
        as_json: Json = False,
    ) -> None:
        from ..line.clubs import weekly_id
        from ..text.clubs import COST_OF_STOPPING_WEEKLY

        async def work(client: "Client") -> "Club":
            club = await client.clubs.get(_code(context))
            return await client.clubs.manage(club.code, action, weekly=weekly_id(club, weekly))

        _change(context, work, "" if action == "resume_weekly" else COST_OF_STOPPING_WEEKLY)


_add_weekly_command("pause_weekly", t("Stop a weekly tournament for a while."))
_add_weekly_command("resume_weekly", t("Have a paused weekly tournament held again."))
_add_weekly_command("drop_weekly", t("Stop a weekly tournament for good."))


@app.command(help=t("Add a season, or change the one of that name."))
def set_season(
    context: typer.Context,
    code: Code,
    title: Annotated[str, typer.Argument(help=t("The season's name."))],
    first: Day,
    last: Day,
    best: Annotated[int, typer.Option(min=1, max=120, help=t("How many of each member's tournaments count."))],
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:

    async def work(client: "Client") -> "Club":
        club = await client.clubs.get(_code(context))
        old = next((it.id for it in club.seasons if it.name.casefold() == title.casefold()), None)
        return await client.clubs.set_season(club.code, title, first, last, best=best, season=old)

    _change(context, work)


@app.command(help=t("Delete a season. Its tournaments stay."))
def drop_season(
    context: typer.Context,
    code: Code,
    title: Annotated[str, typer.Argument(help=t("The season's name."))],
    yes: Yes = False,
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    from ..text.clubs import COST_OF_DROPPING_SEASON

    _manage(context, "drop_season", COST_OF_DROPPING_SEASON, season=title)


@app.command(help=t("Close the club for good. Its results stay."))
def close(
    context: typer.Context,
    code: Code,
    confirm: Annotated[str, typer.Option(prompt=t("This cannot be undone. Type the club's name"), help=t("Its name."))],
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    _manage(context, "close", name=confirm)
