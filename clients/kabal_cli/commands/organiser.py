"""The `kabal tournament` commands that are for its organisers."""

from typing import TYPE_CHECKING, Annotated, Any, Final, Literal

import typer

from kabal_engine import Undo, find_game

from ..text.language import t
from ..text.output import emit
from ..text.parsing import read_deal_list, read_start
from .options import Json, Name, Server, Yes, code_and_server, game_id, usage

if TYPE_CHECKING:
    from kabal_protocol.tournaments.parts import Action

app = typer.Typer()
Code = Annotated[str, typer.Argument(help=t("The tournament's code or link."))]
Who = Annotated[str, typer.Argument(help=t("A player's name."))]
RunId = Annotated[str, typer.Argument(help=t("A run's id, as `kabal tournament show --runs` gives it."))]
Reason = Annotated[str | None, typer.Option(help=t("It goes in the public log."))]
Games = Annotated[
    list[str] | None,
    typer.Option("--game", metavar="GAME", help=t("Give it more than once to take the games in turn.")),
]
Rounds = Annotated[int | None, typer.Option(min=1, max=50, help=t("In a series or a cup. At first 3."))]
Drop = Annotated[int | None, typer.Option(min=0, max=49, help=t("Leave out so many of each player's worst rounds."))]
Deals = Annotated[str | None, typer.Option(metavar="N,N...|secret", help=t("Numbered deals for the first rounds."))]
Grade = Annotated[
    Literal["easy", "medium", "hard", "any"] | None, typer.Option(help=t("How hard the deals are. At first any."))
]
BestOf = Annotated[int | None, typer.Option(min=1, max=15, help=t("Duels in a knockout's match. At first 1."))]
Qualifiers = Annotated[int | None, typer.Option(min=2, max=512, help=t("How many go on in a cup. At first 4."))]
Duration = Annotated[
    float | None, typer.Option(min=0.1, max=720, metavar="MINUTES", help=t("Of an arena. At first 30."))
]
Break = Annotated[
    float | None,
    typer.Option(
        "--break", min=0, max=86400, metavar="SECONDS", help=t("Start each round by itself after this break.")
    ),
]
Timed = Annotated[bool | None, typer.Option("--timed/--by-hand", help=t("How each round of a series starts."))]
UndoRule = Annotated[Undo | None, typer.Option(help=t("At first free."))]
TimeLimit = Annotated[
    float | None, typer.Option(min=0.1, max=120, metavar="MINUTES", help=t("For a deal. At first 15."))
]
Grace = Annotated[
    float | None, typer.Option(min=0, max=7200, metavar="SECONDS", help=t("Time after the first win. At first 60."))
]
Starts = Annotated[
    str | None,
    typer.Option(metavar="WHEN", help=t("19:30, 7pm, '2030-03-14 19:30', +10 for in ten minutes, or manual.")),
]
Door = Annotated[Literal["open", "approval", "locked"] | None, typer.Option(help=t("Who gets in. At first open."))]
Listed = Annotated[bool | None, typer.Option("--listed/--unlisted", help=t("Whether anyone can find it and join."))]
Bots = Annotated[bool | None, typer.Option("--bots/--no-bots", help=t("Whether bots may join."))]
ShowCode = Annotated[
    bool | None, typer.Option("--show-join-code/--hide-join-code", help=t("Whether the audience sees the join code."))
]
_AS_TYPED: Final = (
    "rounds",
    "drop",
    "grade",
    "best_of",
    "qualifiers",
    "timed",
    "undo",
    "door",
    "listed",
    "bots",
    "show_join_code",
)
_MILLISECONDS: Final = {"duration": 60_000, "limit": 60_000, "break_": 1000, "grace": 1000}


def read_code(typed: str, server: str | None) -> tuple[str, str | None]:
    code, server = code_and_server(typed, server)
    if not code:
        raise typer.BadParameter(t("Give its code."))
    return code, server


def choices_in(options: dict[str, Any]) -> dict[str, Any]:
    """The settings among a command's options, as the protocol names them."""
    given = {name: value for name, value in options.items() if value not in (None, (), [])}
    choices: dict[str, Any] = {name: given[name] for name in _AS_TYPED if name in given}
    for name, unit in _MILLISECONDS.items():
        if name in given:
            choices[f"{name.rstrip('_')}_ms"] = round(given[name] * unit)
    if "games" in given:
        choices["games"] = [usage(find_game)(it).id for it in given["games"]]
    if "deals" in given:
        choices["deals"] = usage(read_deal_list)(given["deals"])
    if "starts" in given:
        choices["starts"] = usage(read_start)(given["starts"])
    return choices


def _rule(context: typer.Context, action: "Action", **fields: Any) -> None:
    from ..line.organiser import rule

    options = context.params
    code, server = read_code(options["code"], options["server"])
    rule(server, options["name"], code, action, fields, yes=options.get("yes", False), as_json=options["as_json"])


@app.command(help=t("Make a tournament, and print its links. You organise it, and play only if you join."))
def create(
    context: typer.Context,
    title: Annotated[str, typer.Argument(help=t("The tournament's name."))],
    format: Literal["series", "knockout", "cup", "arena"] = "series",
    games: Games = None,
    rounds: Rounds = None,
    drop: Drop = None,
    deals: Deals = None,
    grade: Grade = None,
    best_of: BestOf = None,
    qualifiers: Qualifiers = None,
    duration: Duration = None,
    break_: Break = None,
    undo: UndoRule = None,
    limit: TimeLimit = None,
    grace: Grace = None,
    starts: Starts = None,
    door: Door = None,
    listed: Listed = None,
    bots: Bots = None,
    show_join_code: ShowCode = None,
    club: Annotated[str | None, typer.Option(metavar="CODE", help=t("Hold it in a club that you organise."))] = None,
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    from ..line.organiser import create_tournament

    choices = {"name": title, "format": format, "games": [game_id(None, None)], **choices_in(context.params)}
    create_tournament(server, name, {**choices, "club": club}, as_json=as_json)


@app.command(help=t("Print its links again, with the join link as a QR code."))
def invite(code: Code, server: Server = None, name: Name = None, as_json: Json = False) -> None:
    from ..line.tournament_reports import print_invitation
    from ..play.account import with_account
    from ..play.sign_in import chosen_server

    code, server = read_code(code, server)
    tournament = with_account(server, name, lambda client: client.tournaments.get(code))
    if as_json:
        return emit(tournament.model_dump(mode="json", exclude={"id"}))
    return print_invitation(tournament, chosen_server(server), with_qr_code=True)


@app.command("set", help=t("Change its settings, lock its door or schedule its start."))
def change(
    context: typer.Context,
    code: Code,
    title: Annotated[str | None, typer.Option(help=t("A new name for it."))] = None,
    games: Games = None,
    rounds: Rounds = None,
    drop: Drop = None,
    deals: Deals = None,
    grade: Grade = None,
    best_of: BestOf = None,
    qualifiers: Qualifiers = None,
    duration: Duration = None,
    break_: Break = None,
    timed: Timed = None,
    undo: UndoRule = None,
    limit: TimeLimit = None,
    grace: Grace = None,
    starts: Starts = None,
    door: Door = None,
    listed: Listed = None,
    bots: Bots = None,
    show_join_code: ShowCode = None,
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    _rule(context, "set", name=title, settings=choices_in(context.params))


@app.command(help=t("Send a notice to everyone."))
def notice(
    context: typer.Context, code: Code, text: str, server: Server = None, name: Name = None, as_json: Json = False
) -> None:
    _rule(context, "notice", text=text)


def _add_plain(command: str, action: "Action", summary: str) -> None:
    @app.command(command, help=summary)
    def plain(
        context: typer.Context,
        code: Code,
        reason: Reason = None,
        yes: Yes = False,
        server: Server = None,
        name: Name = None,
        as_json: Json = False,
    ) -> None:
        _rule(context, action, reason=reason)


def _add_about_player(command: str, action: "Action", summary: str) -> None:
    @app.command(command, help=summary)
    def about_player(
        context: typer.Context,
        code: Code,
        player: Who,
        reason: Reason = None,
        yes: Yes = False,
        server: Server = None,
        name: Name = None,
        as_json: Json = False,
    ) -> None:
        _rule(context, action, player=player, reason=reason)


def _add_about_round(command: str, action: "Action", summary: str) -> None:
    @app.command(command, help=summary)
    def about_round(
        context: typer.Context,
        code: Code,
        round: Annotated[int | None, typer.Option(min=1, max=1000, help=t("Default: the present round."))] = None,
        run: Annotated[str | None, typer.Option(help=t("In a bracket or an arena: only the duel of this run."))] = None,
        reason: Reason = None,
        yes: Yes = False,
        server: Server = None,
        name: Name = None,
        as_json: Json = False,
    ) -> None:
        _rule(context, action, round=round, run=run, reason=reason)


def _add_about_run(command: str, action: "Action", summary: str) -> None:
    @app.command(command, help=summary)
    def about_run(
        context: typer.Context,
        code: Code,
        run: RunId,
        reason: Annotated[str, typer.Option(help=t("For the log. Only its player and the organisers see a strike's."))],
        yes: Yes = False,
        server: Server = None,
        name: Name = None,
        as_json: Json = False,
    ) -> None:
        _rule(context, action, run=read_code(run, server)[0], reason=reason)


_add_plain("start", "start_round", t("Start it, or its next round."))
_add_plain("pause", "pause", t("Start no more races for now. Those under way go on."))
_add_plain("resume", "resume", t("Go on after a pause."))
_add_plain("finish", "finish", t("End it, with the table as it stands."))
_add_plain("abort", "abort_round", t("Stop the races that are under way. They score nothing."))
_add_about_round("void", "void_round", t("Make a round or a duel score nothing."))
_add_about_round("replay", "replay_round", t("Have a round or a duel played again."))
_add_about_run("strike", "strike", t("Make a run score nothing."))
_add_about_run("restore", "restore", t("Let a struck or held run count again."))
_add_about_player("admit", "admit", t("Let in someone who has asked to join, or who was removed."))
_add_about_player("remove", "remove", t("Take a player out, and keep them out."))
_add_about_player("add-organiser", "add_organiser", t("Share the organiser's role."))
_add_about_player("drop-organiser", "drop_organiser", t("End someone's role as an organiser."))
_add_about_player("hand-over", "hand_over", t("Make someone an organiser in your place."))
_add_plain("new-join-code", "new_join_code", t("Replace the join code, so that the old one stops working."))
