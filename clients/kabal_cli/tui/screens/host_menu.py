"""The menu in which a host runs their room."""

from collections.abc import Sequence

from kabal_client import Client
from kabal_protocol.messages import Room
from kabal_protocol.parts import Player

from ...play.terms import read_terms, terms_of
from ...text.contests import labelled
from ...text.language import t
from ...text.rooms import COST_OF_HANDING_OVER, COST_OF_REMOVAL
from ..dialogs import Dialogs
from .menus import edit_terms


async def run_the_room(dialogs: Dialogs, client: Client, room: Room) -> None:
    """One action. Raises Refusal."""
    choices = {"s": t("Change the settings")} if not room.racing else {}
    choices["l"] = t("Unlock the room") if room.locked else t("Lock the room to newcomers")
    choices |= {"r": t("Remove a player"), "h": t("Hand the room over")} if client.state.rivals else {}
    choices |= {"b": t("Let a removed player back in")} if room.removed else {}
    match await dialogs.menu(t("Run the room"), choices, preselect=False):
        case "s":
            body = t("After a change, everyone must get ready again.")
            if changed := await edit_terms(dialogs, t("The room's settings"), t("Save"), terms_of(room), body):
                await client.host.change(**read_terms(changed))
        case "l":
            await client.host.lock(not room.locked)
        case "r":
            who = await _pick(dialogs, t("Remove whom?"), client.state.rivals)
            if who and await dialogs.confirm(
                t("Remove {name}?", name=who.name), COST_OF_REMOVAL, yes=t("Yes, remove"), no=t("No")
            ):
                await client.host.remove(who.id)
        case "h":
            who = await _pick(dialogs, t("Who is to be the host?"), client.state.rivals)
            if who and await dialogs.confirm(
                t("Hand over to {name}?", name=who.name), COST_OF_HANDING_OVER, yes=t("Yes, hand it over"), no=t("No")
            ):
                await client.host.hand_over(who.id)
        case "b":
            if who := await _pick(dialogs, t("Let whom back in?"), room.removed):
                await client.host.readmit(who.id)


async def _pick(dialogs: Dialogs, heading: str, players: Sequence[Player]) -> Player | None:
    chosen = await dialogs.menu(heading, {it.id: labelled(it) for it in players})
    return next((it for it in players if it.id == chosen), None)
