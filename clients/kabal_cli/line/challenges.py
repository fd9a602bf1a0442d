"""A player's open challenges: those with a code, and those by name that await their answer."""

import shlex

from ..play.intent import offer_from
from ..play.sign_in import required_name, signed_in
from ..text.contests import title
from ..text.language import t
from ..text.lobby import describe_challenge_to_us, describe_declining
from ..text.output import report, say


async def list_challenges(server: str | None, name: str | None, *, as_json: bool) -> None:
    async with signed_in(server, required_name(server, name), create=False, control="none") as client:
        for it in client.state.challenges:
            line = f"{it.code}  {title(it.game)}  {client.server}/#/challenge/{it.code}"
            report(it.model_dump(), line, as_json=as_json)
        if not (as_json or client.state.challenges):
            say(t("You have no open challenge."))


async def list_offers(server: str | None, name: str | None, *, as_json: bool) -> None:
    async with signed_in(server, required_name(server, name), create=False, control="none") as client:
        offers = client.state.lobby.received
    for offer in offers:
        command = f"kabal challenge --accept {shlex.quote(offer.challenger.name)}"
        report(offer, f"{describe_challenge_to_us(offer)}\n  {command}", as_json=as_json)
    if not (as_json or offers):
        say(t("Nobody has challenged you."))


async def decline_offer(server: str | None, name: str | None, challenger: str, *, as_json: bool) -> None:
    async with signed_in(server, required_name(server, name), create=False, control="none") as client:
        ended = await client.lobby.decline(offer_from(client, challenger).offer)
    report(ended, describe_declining(ended), as_json=as_json)
