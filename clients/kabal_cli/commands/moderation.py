"""What a player can ask of the moderators: `kabal appeal`, `report`, `block`, `unblock` and `notices`."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ..text import output
from ..text.language import t
from .options import Json, Name, Server, described

if TYPE_CHECKING:
    from kabal_client import Client
    from kabal_protocol.moderation.parts import PlayerNotice

Topic = Literal["cheating", "name", "other"]
Text = Annotated[str, typer.Option("--text", "-m", help=t("What the moderators should know, in up to 500 characters."))]
Player = Annotated[str, typer.Argument(help=t("A name or an id."))]


@described(t("Ask for a held or struck run of yours to be looked at."))
def appeal(
    run: Annotated[str | None, typer.Argument(help=t("Without it, list your held and struck runs."))] = None,
    text: Text = "",
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    from ..play.account import with_account
    from ..text.moderation import describe_disputed, describe_filed

    if run:
        filed = with_account(server, name, lambda client: client.moderation.appeal(run, text))
        output.report(filed.model_dump(exclude={"id"}), describe_filed(filed), as_json=as_json)
    else:
        own = with_account(server, name, lambda client: client.moderation.own())
        output.report(own.model_dump(include={"moderated", "runs", "cases"}), describe_disputed(own), as_json=as_json)


@described(t("Tell the moderators about a player."))
def report(
    player: Player,
    topic: Annotated[Topic | None, typer.Option("--for", help=t("Default: cheating with --run, else other."))] = None,
    run: Annotated[str | None, typer.Option(help=t("A run of theirs, as kabal history NAME gives it."))] = None,
    text: Text = "",
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    from ..play.account import with_account
    from ..text.moderation import describe_filed

    about = topic or ("cheating" if run else "other")
    filed = with_account(server, name, lambda client: client.moderation.report(player, about, text, run=run))
    output.report(filed.model_dump(exclude={"id"}), describe_filed(filed), as_json=as_json)


@described(t("Never be paired with a player in a quick match. They are not told."))
def block(
    player: Annotated[str | None, typer.Argument(help=t("A name or an id. Without it, list those blocked."))] = None,
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    _change_block(player, server, name, blocked=True, as_json=as_json)


@described(t("Take a block back."))
def unblock(player: Player, server: Server = None, name: Name = None, as_json: Json = False) -> None:
    _change_block(player, server, name, blocked=False, as_json=as_json)


@described(t("List what the moderators have told you, newest first."))
def notices(server: Server = None, name: Name = None, as_json: Json = False) -> None:
    from ..play.account import with_account
    from ..text.moderation import describe_notice

    async def read(client: "Client") -> list["PlayerNotice"]:
        found = (await client.moderation.own()).notices
        await client.moderation.mark_read(found)
        return found

    found = with_account(server, name, read)
    told = "\n".join(map(describe_notice, found)) or t("You have no notices.")
    output.report({"notices": [it.model_dump() for it in found]}, told, as_json=as_json)


def _change_block(player: str | None, server: str | None, name: str | None, *, blocked: bool, as_json: bool) -> None:
    from ..play.account import with_account
    from ..text.moderation import describe_blocked

    if player:
        now = with_account(server, name, lambda it: (it.moderation.block if blocked else it.moderation.unblock)(player))
    else:
        now = with_account(server, name, lambda client: client.moderation.own()).blocked
    output.report({"blocked": [it.model_dump() for it in now]}, describe_blocked(now), as_json=as_json)
