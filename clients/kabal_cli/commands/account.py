"""`kabal account`: one's own devices, name and data."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..text.language import t
from ..text.output import note
from .caller import Caller
from .options import Yes, code_argument, out_option
from .shared_options import Commands

if TYPE_CHECKING:
    from kabal_protocol.listings import Device

app = Commands(help=t("Link a device, sign out, recover, rename, export or delete."), no_args_is_help=True)


@app.command(help=t("Become a player of an invitation-only server."))
def join(caller: Caller, invitation: Annotated[str, code_argument(t("Its code, or its link."))]) -> None:
    from ..play.account import accept_invitation

    player = accept_invitation(caller.server, caller.name, invitation)
    caller.report({"name": player}, t("This device now plays as {player}.", player=player))


@app.command(help=t("Play as yourself on another device: run it here for a code, then there with that code."))
def link(
    caller: Caller,
    code: Annotated[str | None, typer.Argument(help=t("The code from the device that you already use."))] = None,
    yes: Yes = False,
) -> None:
    from ..play.account import is_recovery_code, use_code

    if code and is_recovery_code(code):
        return recover(caller, code, yes)
    if code:
        player, _ = use_code(caller.server, code, yes=yes)
        return caller.report({"name": player}, t("This device now plays as {player}.", player=player))
    made = caller.ask(lambda client: client.account.link_code())
    return caller.report(
        {"code": made}, t("Within ten minutes, on the other device: kabal account link {made}", made=made)
    )


@app.command(help=t("Make a recovery code, or use one: that signs every other device out, and gives you a new code."))
def recover(
    caller: Caller,
    code: Annotated[str | None, typer.Argument(help=t("Your recovery code. Without it, one is made."))] = None,
    yes: Yes = False,
) -> None:
    from ..play.account import new_recovery_code, use_code, with_account

    player, made = use_code(caller.server, code, yes=yes) if code else (caller.name, None)
    if made is None:
        player, made = with_account(caller.server, player, lambda it: new_recovery_code(it, yes=yes))
    told = t(
        "Write down {player}'s recovery code. It is shown only this once, and replaces any earlier one:\n{made}",
        player=player,
        made=made,
    )
    caller.report({"name": player, "code": made}, told)


@app.command(help=t("List the devices that can play as you."))
def devices(caller: Caller) -> None:
    from ..play.account import list_devices

    _list(caller, caller.ask(list_devices))


@app.command(help=t("Sign other devices out. Link and recovery codes stop working too, so make a new recovery code."))
def revoke(
    caller: Caller,
    device: Annotated[str | None, typer.Argument(help=t("Default: all but this one."))] = None,
    yes: Yes = False,
) -> None:
    from ..play.account import revoke_devices

    _list(caller, caller.ask(lambda client: revoke_devices(client, device, yes=yes)))


@app.command(help=t("Sign this device out, so that whoever uses it next cannot play as you."))
def sign_out(caller: Caller, yes: Yes = False) -> None:
    from ..play.account import sign_out_after_warning

    player = sign_out_after_warning(caller.server, caller.name, yes=yes)
    caller.report({"name": player}, t("This device no longer plays as {player}.", player=player))


@app.command(help=t("Show or choose whether the lobby names you whenever you are online."))
def listed(
    caller: Caller,
    wanted: Annotated[bool | None, typer.Option("--on/--off", help=t("Without either, nothing changes."))] = None,
) -> None:
    from ..text.account import describe_listing

    if wanted is not None:
        caller.ask(lambda client: client.lobby.be_listed(wanted))
    now = caller.ask(lambda client: client.account.summary()).listed if wanted is None else wanted
    caller.report({"listed": now}, describe_listing(listed=now))


@app.command(help=t("Change your name."))
def rename(caller: Caller, new_name: str) -> None:
    from ..play.account import rename_account

    player = caller.ask(lambda client: rename_account(client, new_name))
    caller.report({"name": player}, t("You are now {player}.", player=player))


@app.command(help=t("Save all that the server keeps about you."))
def export(
    caller: Caller, out: Annotated[Path, out_option(t("Where to save it."))] = Path("kabal-export.json")
) -> None:
    from ..storage.exports import save_new

    data = caller.ask(lambda client: client.account.export(), control="account")
    save_new(out, data.model_dump_json(indent=1, exclude={"id", "type", "after"}).encode())
    saved = t("Saved your profile and {runs} runs in {out}.", runs=len(data.runs), out=out)
    caller.report_saved(out, saved, runs=len(data.runs))


@app.command(help=t("Delete your account. Your runs stay, without your name."))
def delete(caller: Caller, confirm: Annotated[str | None, typer.Option(help=t("Your name."))] = None) -> None:
    from ..play.account import delete_account
    from ..text.account import describe_deleting

    note(describe_deleting(caller.ask(lambda client: client.account.summary(), control="account")))
    typed = confirm or typer.prompt(t("This cannot be undone. Type your name to go on"), err=True)
    caller.ask(lambda client: delete_account(client, typed), control="account")
    caller.report({"deleted": True}, t("Your account has been deleted."))


def _list(caller: Caller, found: list["Device"]) -> None:
    from ..text.listings import describe_devices

    caller.report({"devices": [it.model_dump() for it in found]}, describe_devices(found))
