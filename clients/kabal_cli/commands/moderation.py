"""What a player can ask of the moderators: `kabal appeal`, `report`, `block`, `unblock` and `notices`."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ..text.language import t
from .caller import Caller
from .options import described

if TYPE_CHECKING:
    from kabal_client import Client
    from kabal_protocol.moderation.parts import PlayerNotice

Topic = Literal["cheating", "name", "other"]
Text = Annotated[str, typer.Option("--text", "-m", help=t("What the moderators should know, in up to 500 characters."))]
Player = Annotated[str, typer.Argument(help=t("A name or an id."))]


@described(t("Ask for a held or struck run of yours to be looked at."))
def appeal(
    caller: Caller,
    run: Annotated[str | None, typer.Argument(help=t("Without it, list your held and struck runs."))] = None,
    text: Text = "",
) -> None:
    from ..text.moderation import describe_disputed, describe_filed

    if run:
        filed = caller.ask(lambda client: client.moderation.appeal(run, text))
        caller.report(filed, describe_filed(filed))
    else:
        own = caller.ask(lambda client: client.moderation.own())
        caller.report(own.model_dump(include={"moderated", "runs", "cases"}), describe_disputed(own))


@described(t("Tell the moderators about a player."))
def report(
    caller: Caller,
    player: Player,
    topic: Annotated[Topic | None, typer.Option("--for", help=t("Default: cheating with --run, else other."))] = None,
    run: Annotated[str | None, typer.Option(help=t("A run of theirs, as kabal history NAME gives it."))] = None,
    text: Text = "",
) -> None:
    from ..text.moderation import describe_filed

    about = topic or ("cheating" if run else "other")
    filed = caller.ask(lambda client: client.moderation.report(player, about, text, run=run))
    caller.report(filed, describe_filed(filed))


@described(t("Never be paired with a player in a quick match. They are not told."))
def block(
    caller: Caller,
    player: Annotated[str | None, typer.Argument(help=t("A name or an id. Without it, list those blocked."))] = None,
) -> None:
    _change_block(caller, player, blocked=True)


@described(t("Take a block back."))
def unblock(caller: Caller, player: Player) -> None:
    _change_block(caller, player, blocked=False)


@described(t("List what the moderators have told you, newest first."))
def notices(caller: Caller) -> None:
    from ..text.moderation import describe_notice

    async def read(client: "Client") -> list["PlayerNotice"]:
        found = (await client.moderation.own()).notices
        await client.moderation.mark_read(found)
        return found

    found = caller.ask(read)
    told = "\n".join(map(describe_notice, found)) or t("You have no notices.")
    caller.report({"notices": [it.model_dump() for it in found]}, told)


def _change_block(caller: Caller, player: str | None, *, blocked: bool) -> None:
    from ..text.moderation import describe_blocked

    if player:
        now = caller.ask(lambda it: (it.moderation.block if blocked else it.moderation.unblock)(player))
    else:
        now = caller.ask(lambda client: client.moderation.own()).blocked
    caller.report({"blocked": [it.model_dump() for it in now]}, describe_blocked(now))
