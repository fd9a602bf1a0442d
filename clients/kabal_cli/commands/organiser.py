"""The `kabal tournament` commands that are for its organisers."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..text.language import t
from ..text.output import emit
from .caller import Caller
from .options import Yes, code_argument, game_id
from .shared_options import Commands
from .tournament_terms import Format, TournamentTerms

if TYPE_CHECKING:
    from kabal_protocol.tournaments.parts import Action

app = Commands()
Code = Annotated[str, code_argument(t("The tournament's code or link."))]
Who = Annotated[str, typer.Argument(help=t("A player's name."))]
RunId = Annotated[str, typer.Argument(help=t("A run's id, as `kabal tournament show --runs` gives it."))]
Reason = Annotated[str | None, typer.Option(help=t("It goes in the public log."))]


def _rule(caller: Caller, code: str, action: "Action", *, yes: bool = False, **fields: Any) -> None:
    from ..line.organiser import rule

    rule(caller.server, caller.name, code, action, fields, yes=yes, as_json=caller.as_json)


@app.command(help=t("Make a tournament, and print its links. You organise it, and play only if you join."))
def create(
    terms: TournamentTerms,
    caller: Caller,
    title: Annotated[str, typer.Argument(help=t("The tournament's name."))],
    format: Format = "series",
    club: Annotated[str | None, typer.Option(metavar="CODE", help=t("Hold it in a club that you organise."))] = None,
) -> None:
    from ..line.organiser import create_tournament

    choices = {"name": title, "format": format, "games": [game_id(None, None)], **terms.choices()}
    create_tournament(caller.server, caller.name, {**choices, "club": club}, as_json=caller.as_json)


@app.command(help=t("Print its links again, with the join link as a QR code."))
def invite(caller: Caller, code: Code) -> None:
    from ..line.tournament_reports import print_invitation

    tournament = caller.ask(lambda client: client.tournaments.get(code))
    if caller.as_json:
        return emit(tournament)
    return print_invitation(tournament, caller.url, with_qr_code=True)


@app.command("set", help=t("Change its settings, lock its door or schedule its start."))
def change(
    terms: TournamentTerms,
    caller: Caller,
    code: Code,
    title: Annotated[str | None, typer.Option(help=t("A new name for it."))] = None,
) -> None:
    _rule(caller, code, "set", name=title, settings=terms.choices())


@app.command(help=t("Send a notice to everyone."))
def notice(caller: Caller, code: Code, text: str) -> None:
    _rule(caller, code, "notice", text=text)


def _add_plain(command: str, action: "Action", summary: str) -> None:
    @app.command(command, help=summary)
    def plain(caller: Caller, code: Code, reason: Reason = None, yes: Yes = False) -> None:
        _rule(caller, code, action, reason=reason, yes=yes)


def _add_about_player(command: str, action: "Action", summary: str) -> None:
    @app.command(command, help=summary)
    def about_player(caller: Caller, code: Code, player: Who, reason: Reason = None, yes: Yes = False) -> None:
        _rule(caller, code, action, player=player, reason=reason, yes=yes)


def _add_about_round(command: str, action: "Action", summary: str) -> None:
    @app.command(command, help=summary)
    def about_round(
        caller: Caller,
        code: Code,
        round: Annotated[int | None, typer.Option(min=1, max=1000, help=t("Default: the present round."))] = None,
        run: Annotated[str | None, typer.Option(help=t("In a bracket or an arena: only the duel of this run."))] = None,
        reason: Reason = None,
        yes: Yes = False,
    ) -> None:
        _rule(caller, code, action, round=round, run=run, reason=reason, yes=yes)


def _add_about_run(command: str, action: "Action", summary: str) -> None:
    @app.command(command, help=summary)
    def about_run(
        caller: Caller,
        code: Code,
        run: RunId,
        reason: Annotated[str, typer.Option(help=t("For the log. Only its player and the organisers see a strike's."))],
        yes: Yes = False,
    ) -> None:
        from kabal_protocol.codes import bare_code

        _rule(caller, code, action, run=bare_code(run) or run, reason=reason, yes=yes)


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
