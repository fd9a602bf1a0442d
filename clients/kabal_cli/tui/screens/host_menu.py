"""The menu in which a host runs their room."""

from collections.abc import Sequence

from kabal_client import Client
from kabal_protocol.messages import Room
from kabal_protocol.parts import Player

from ...play.terms import read_terms, terms_of
from ...text.contests import labelled
from ...text.rooms import COST_OF_HANDING_OVER, COST_OF_REMOVAL
from ..dialogs import Dialogs
from .menus import edit_terms


async def run_the_room(dialogs: Dialogs, client: Client, room: Room) -> None:
    """One action. Raises Refusal."""
    choices = {"s": "Change the settings"} if not room.racing else {}
    choices["l"] = "Unlock the room" if room.locked else "Lock the room to newcomers"
    choices |= {"r": "Remove a player", "h": "Hand the room over"} if client.state.rivals else {}
    choices |= {"b": "Let a removed player back in"} if room.removed else {}
    match await dialogs.menu("Run the room", choices, preselect=False):
        case "s":
            body = "After a change, everyone must get ready again."
            if changed := await edit_terms(dialogs, "The room's settings", "Save", terms_of(room), body):
                await client.host.change(**read_terms(changed))
        case "l":
            await client.host.lock(not room.locked)
        case "r":
            who = await _pick(dialogs, "Remove whom?", client.state.rivals)
            if who and await dialogs.confirm(f"Remove {who.name}?", COST_OF_REMOVAL, yes="Yes, remove", no="No"):
                await client.host.remove(who.id)
        case "h":
            who = await _pick(dialogs, "Who is to be the host?", client.state.rivals)
            if who and await dialogs.confirm(
                f"Hand over to {who.name}?", COST_OF_HANDING_OVER, yes="Yes, hand it over", no="No"
            ):
                await client.host.hand_over(who.id)
        case "b":
            if who := await _pick(dialogs, "Let whom back in?", room.removed):
                await client.host.readmit(who.id)


async def _pick(dialogs: Dialogs, heading: str, players: Sequence[Player]) -> Player | None:
    chosen = await dialogs.menu(heading, {it.id: labelled(it) for it in players})
    return next((it for it in players if it.id == chosen), None)
