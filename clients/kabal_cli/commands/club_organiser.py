"""The `kabal club` commands that are for its organisers."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..text.language import t
from ..text.output import warn
from ..text.parsing import read_date, read_time_of_day, read_weekday
from .caller import Caller
from .options import Yes, code_argument, game_id, usage
from .organiser import Who
from .shared_options import Commands
from .tournament_terms import Format, Terms

if TYPE_CHECKING:
    from kabal_client import Client
    from kabal_protocol.clubs.messages import Club
    from kabal_protocol.clubs.parts import ClubAction


app = Commands()
Code = Annotated[str, code_argument(t("The club's code or link."))]
About = Annotated[str | None, typer.Option(help=t("A line about it, which anyone can read."))]
Zone = Annotated[str | None, typer.Option(help=t("The time zone of its weeklies and seasons, such as Europe/Oslo."))]
Day = Annotated[str, typer.Option(parser=usage(read_date), metavar="YYYY-MM-DD", help=t("In the club's zone."))]
WeeklyName = Annotated[str, typer.Argument(help=t("Its name, or its number in `kabal club show`."))]


def print_club(caller: Caller, club: "Club") -> None:
    from ..text.clubs import describe_club

    caller.report(club, describe_club(club))


def look_up(caller: Caller, code: str) -> "Club":
    """As a stranger, if there is no account here."""
    from ..play.sign_in import known_name

    if known_name(caller.server, caller.name):
        return caller.ask(lambda client: client.clubs.get(code))
    return caller.read(lambda api: api.club(code))


def _manage(caller: Caller, code: str, action: "ClubAction", **fields: Any) -> None:
    print_club(caller, caller.ask(lambda client: client.clubs.manage(code, action, **fields)))


@app.command(help=t("Found a club, and print its invitation."))
def create(
    caller: Caller,
    title: Annotated[str, typer.Argument(help=t("The club's name."))],
    zone: Annotated[
        str, typer.Option(prompt=t("Its time zone, such as Europe/Oslo"), help=t("Such as Europe/Oslo, or Oslo."))
    ],
    about: About = None,
) -> None:
    from ..line.clubs import print_club_invitation

    club = caller.ask(lambda client: client.clubs.create(title, zone=zone, about=about or ""), create=True)
    print_club(caller, club)
    if not caller.as_json:
        print_club_invitation(club, caller.url, as_json=False)


@app.command(help=t("Print the club's invitation, with its QR code."))
def invite(
    caller: Caller,
    code: Code,
    new: Annotated[bool, typer.Option("--new", help=t("Make a new one, and end the old."))] = False,
    end: Annotated[bool, typer.Option("--end", help=t("Take no new members."))] = False,
    yes: Yes = False,
) -> None:
    from ..line.clubs import print_club_invitation
    from ..text.clubs import COST_OF_ENDING_INVITATION

    if new and end:
        raise typer.BadParameter(t("Give only one of --new and --end."))
    if not (new or end):
        return print_club_invitation(look_up(caller, code), caller.url, as_json=caller.as_json)
    warn(COST_OF_ENDING_INVITATION, yes=yes)
    club = caller.ask(lambda it: it.clubs.manage(code, "new_invitation" if new else "end_invitation"))
    return print_club_invitation(club, caller.url, as_json=caller.as_json)


@app.command("set", help=t("Change the club's name, description or time zone."))
def change_club(
    caller: Caller,
    code: Code,
    title: Annotated[str | None, typer.Option(help=t("A new name for the club."))] = None,
    about: About = None,
    zone: Zone = None,
) -> None:
    _manage(caller, code, "set", name=title, about=about, zone=zone)


def _add_member_command(action: "ClubAction", summary: str) -> None:
    @app.command(action.replace("_", "-"), help=summary)
    def command(caller: Caller, code: Code, player: Who) -> None:
        _manage(caller, code, action, player=player)


_add_member_command("remove", t("Remove a member from the club, its tournaments and its season."))
_add_member_command("readmit", t("Let a removed player join by the invitation again."))
_add_member_command("add_organiser", t("Make a member an organiser of the club and its tournaments."))
_add_member_command("drop_organiser", t("End an organiser's role. They stay a member."))


@app.command(help=t("Have a tournament held every week."))
def add_weekly(
    terms: Terms,
    caller: Caller,
    code: Code,
    title: Annotated[str, typer.Argument(help=t("Its name. Each tournament gets its date too."))],
    weekday: Annotated[str, typer.Argument(help=t("Such as friday or fri."))],
    time: Annotated[str, typer.Argument(help=t("Such as 19:00, in the club's zone."))],
    format: Format = "series",
) -> None:
    when = usage(read_weekday)(weekday), usage(read_time_of_day)(time)
    choices = {"format": format, "games": [game_id(None, None)], **terms.choices()}
    print_club(caller, caller.ask(lambda client: client.clubs.add_weekly(code, title, *when, **choices)))


def _add_weekly_command(action: "ClubAction", summary: str) -> None:
    @app.command(action.replace("_", "-"), help=summary)
    def command(caller: Caller, code: Code, weekly: WeeklyName, yes: Yes = False) -> None:
        from ..line.clubs import weekly_id
        from ..text.clubs import COST_OF_STOPPING_WEEKLY

        async def work(client: "Client") -> "Club":
            club = await client.clubs.get(code)
            return await client.clubs.manage(club.code, action, weekly=weekly_id(club, weekly))

        if action != "resume_weekly":
            warn(COST_OF_STOPPING_WEEKLY, yes=yes)
        print_club(caller, caller.ask(work))


_add_weekly_command("pause_weekly", t("Stop a weekly tournament for a while."))
_add_weekly_command("resume_weekly", t("Have a paused weekly tournament held again."))
_add_weekly_command("drop_weekly", t("Stop a weekly tournament for good."))


@app.command(help=t("Add a season, or change the one of that name."))
def set_season(
    caller: Caller,
    code: Code,
    title: Annotated[str, typer.Argument(help=t("The season's name."))],
    first: Day,
    last: Day,
    best: Annotated[int, typer.Option(min=1, max=120, help=t("How many of each member's tournaments count."))],
) -> None:
    async def work(client: "Client") -> "Club":
        club = await client.clubs.get(code)
        old = next((it.id for it in club.seasons if it.name.casefold() == title.casefold()), None)
        return await client.clubs.set_season(club.code, title, first, last, best=best, season=old)

    print_club(caller, caller.ask(work))


@app.command(help=t("Delete a season. Its tournaments stay."))
def drop_season(
    caller: Caller, code: Code, title: Annotated[str, typer.Argument(help=t("The season's name."))], yes: Yes = False
) -> None:
    from ..text.clubs import COST_OF_DROPPING_SEASON

    warn(COST_OF_DROPPING_SEASON, yes=yes)
    _manage(caller, code, "drop_season", season=title)


@app.command(help=t("Close the club for good. Its results stay."))
def close(
    caller: Caller,
    code: Code,
    confirm: Annotated[str, typer.Option(prompt=t("This cannot be undone. Type the club's name"), help=t("Its name."))],
) -> None:
    _manage(caller, code, "close", name=confirm)
