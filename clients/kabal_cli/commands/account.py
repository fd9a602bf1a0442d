"""`kabal account`: one's own devices, name and data."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..text.language import t
from ..text.output import note, report
from .options import Json, Name, Server, Yes, code_and_server, out_option, report_saved

if TYPE_CHECKING:
    from kabal_protocol.listings import Device

app = typer.Typer(help=t("Link a device, sign out, recover, rename, export or delete."), no_args_is_help=True)


@app.command(help=t("Become a player of an invitation-only server."))
def join(
    invitation: Annotated[str, typer.Argument(help=t("Its code, or its link."))],
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    from ..play.account import accept_invitation

    code, server = code_and_server(invitation, server)
    player = accept_invitation(server, name, code)
    report({"name": player}, t("This device now plays as {player}.", player=player), as_json=as_json)


@app.command(help=t("Play as yourself on another device: run it here for a code, then there with that code."))
def link(
    code: Annotated[str | None, typer.Argument(help=t("The code from the device that you already use."))] = None,
    yes: Yes = False,
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    from ..play.account import is_recovery_code, use_code, with_account

    if code and is_recovery_code(code):
        return recover(code, yes, server, name, as_json)
    if code:
        player, _ = use_code(server, code, yes=yes)
        return report({"name": player}, t("This device now plays as {player}.", player=player), as_json=as_json)
    made = with_account(server, name, lambda client: client.account.link_code())
    return report(
        {"code": made},
        t("Within ten minutes, on the other device: kabal account link {made}", made=made),
        as_json=as_json,
    )


@app.command(help=t("Make a recovery code, or use one: that signs every other device out, and gives you a new code."))
def recover(
    code: Annotated[str | None, typer.Argument(help=t("Your recovery code. Without it, one is made."))] = None,
    yes: Yes = False,
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    from ..play.account import new_recovery_code, use_code, with_account

    player, made = use_code(server, code, yes=yes) if code else (name, None)
    if made is None:
        player, made = with_account(server, player, lambda it: new_recovery_code(it, yes=yes))
    told = t(
        "Write down {player}'s recovery code. It is shown only this once, and replaces any earlier one:\n{made}",
        player=player,
        made=made,
    )
    report({"name": player, "code": made}, told, as_json=as_json)


@app.command(help=t("List the devices that can play as you."))
def devices(server: Server = None, name: Name = None, as_json: Json = False) -> None:
    from ..play.account import list_devices, with_account

    _list(with_account(server, name, list_devices), as_json=as_json)


@app.command(help=t("Sign other devices out. Link and recovery codes stop working too, so make a new recovery code."))
def revoke(
    device: Annotated[str | None, typer.Argument(help=t("Default: all but this one."))] = None,
    yes: Yes = False,
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    from ..play.account import revoke_devices, with_account

    _list(with_account(server, name, lambda client: revoke_devices(client, device, yes=yes)), as_json=as_json)


@app.command(help=t("Sign this device out, so that whoever uses it next cannot play as you."))
def sign_out(yes: Yes = False, server: Server = None, name: Name = None, as_json: Json = False) -> None:
    from ..play.account import sign_out_after_warning

    player = sign_out_after_warning(server, name, yes=yes)
    report({"name": player}, t("This device no longer plays as {player}.", player=player), as_json=as_json)


@app.command(help=t("Show or choose whether the lobby names you whenever you are online."))
def listed(
    wanted: Annotated[bool | None, typer.Option("--on/--off", help=t("Without either, nothing changes."))] = None,
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    from ..play.account import with_account
    from ..text.account import describe_listing

    if wanted is not None:
        with_account(server, name, lambda client: client.lobby.be_listed(wanted))
    now = with_account(server, name, lambda client: client.account.summary()).listed if wanted is None else wanted
    report({"listed": now}, describe_listing(listed=now), as_json=as_json)


@app.command(help=t("Change your name."))
def rename(new_name: str, server: Server = None, name: Name = None, as_json: Json = False) -> None:
    from ..play.account import rename_account, with_account

    player = with_account(server, name, lambda client: rename_account(client, new_name))
    report({"name": player}, t("You are now {player}.", player=player), as_json=as_json)


@app.command(help=t("Save all that the server keeps about you."))
def export(
    out: Annotated[Path, out_option(t("Where to save it."))] = Path("kabal-export.json"),
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    from ..play.account import with_account
    from ..storage.exports import save_new

    data = with_account(server, name, lambda client: client.account.export(), control="account")
    save_new(out, data.model_dump_json(indent=1, exclude={"id", "type", "after"}).encode())
    saved = t("Saved your profile and {runs} runs in {out}.", runs=len(data.runs), out=out)
    report_saved(out, saved, as_json=as_json, runs=len(data.runs))


@app.command(help=t("Delete your account. Your runs stay, without your name."))
def delete(
    confirm: Annotated[str | None, typer.Option(help=t("Your name."))] = None,
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    from ..play.account import delete_account, with_account
    from ..text.account import describe_deleting

    note(describe_deleting(with_account(server, name, lambda client: client.account.summary(), control="account")))
    typed = confirm or typer.prompt(t("This cannot be undone. Type your name to go on"), err=True)
    with_account(server, name, lambda client: delete_account(client, typed), control="account")
    report({"deleted": True}, t("Your account has been deleted."), as_json=as_json)


def _list(found: list["Device"], *, as_json: bool) -> None:
    from ..text.listings import describe_devices

    report({"devices": [it.model_dump() for it in found]}, describe_devices(found), as_json=as_json)
