"""`kabal account`: one's own devices, name and data."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from kabal_engine import Refusal

from ..text.output import columns, report
from .options import Json, Name, Server

if TYPE_CHECKING:
    from kabal_client import Client
    from kabal_protocol.listings import Device

T = TypeVar("T")
app = typer.Typer(help="Link a device, recover, rename, export or delete your account.", no_args_is_help=True)


@app.command()
def link(
    code: Annotated[str | None, typer.Argument(help="The code from the device that you already use.")] = None,
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    """Play as yourself on another device: run it here for a code, then there with that code."""
    if code:
        player = _as(server, name, _player, code)
        return report({"name": player}, f"This device now plays as {player}.", as_json=as_json)
    made = _as(server, name, lambda client: client.account.link_code())
    return report(
        {"code": made}, f"Within ten minutes, on the other device: kabal account link {made}", as_json=as_json
    )


@app.command()
def recover(
    code: Annotated[str | None, typer.Argument(help="Your recovery code. Without it, one is made.")] = None,
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    """Make a recovery code, or use one: that signs every other device out, and gives you a new code."""

    async def renew(client: "Client") -> tuple[str, str]:
        return client.player.name, await client.account.recovery_code()

    player, made = _as(server, name, renew, code)
    told = f"Write down {player}'s recovery code. It is shown only this once, and replaces any earlier one:\n{made}"
    report({"name": player, "code": made}, told, as_json=as_json)


@app.command()
def devices(server: Server = None, name: Name = None, as_json: Json = False) -> None:
    """List the devices that can play as you."""
    _list(_as(server, name, lambda client: client.account.devices()), as_json=as_json)


@app.command()
def revoke(
    device: Annotated[str | None, typer.Argument(help="Default: all but this one.")] = None,
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    """Sign other devices out. Link and recovery codes stop working too, so make a new recovery code."""
    _list(_as(server, name, lambda client: client.account.revoke(device)), as_json=as_json)


@app.command()
def rename(new_name: str, server: Server = None, name: Name = None, as_json: Json = False) -> None:
    """Change your name."""
    from ..play.sign_in import Accounts

    async def change(client: "Client") -> str:
        await client.account.rename(new_name)
        with Accounts.edit() as accounts:
            accounts.remember(client)
        return client.player.name

    player = _as(server, name, change)
    report({"name": player}, f"You are now {player}.", as_json=as_json)


@app.command()
def export(
    out: Annotated[Path, typer.Option("--out", "-o", metavar="FILE")] = Path("kabal-export.json"),
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    """Save all that the server keeps about you."""
    from ..storage.exports import save_new

    data = _as(server, name, lambda client: client.account.export())
    save_new(out, data.model_dump_json(indent=1, exclude={"id", "type", "after"}).encode())
    report(
        {"file": str(out), "runs": len(data.runs)},
        f"Saved your profile and {len(data.runs)} runs in {out}.",
        as_json=as_json,
    )


@app.command()
def delete(
    confirm: Annotated[str, typer.Option(prompt="This cannot be undone. Type your name to go on", help="Your name.")],
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    """Delete your account. Your runs stay, without your name."""
    from ..play.sign_in import Accounts

    async def erase(client: "Client") -> None:
        await client.account.delete(confirm)
        with Accounts.edit() as accounts:
            accounts.forget(client.server, client.token)

    _as(server, name, erase)
    report({"deleted": True}, "Your account has been deleted.", as_json=as_json)


async def _player(client: "Client") -> str:
    return client.player.name


def _as(server: str | None, name: str | None, work: Callable[["Client"], Awaitable[T]], code: str | None = None) -> T:
    import asyncio

    from ..play.sign_in import Accounts, chosen_server, signed_in

    async def signed_in_work() -> T:
        async with signed_in(server, name, code=code, create=False) as client:
            return await work(client)

    if not code and not Accounts.load().find(chosen_server(server), name):
        raise Refusal("no_account", "This device has no such account on that server.")
    return asyncio.run(signed_in_work())


def _list(found: list["Device"], *, as_json: bool) -> None:
    from ..text.wording import moment

    rows = [["Device", "Since", ""], *([it.device, moment(it.created), "this one" * it.current] for it in found)]
    report({"devices": [it.model_dump() for it in found]}, columns(rows), as_json=as_json)
