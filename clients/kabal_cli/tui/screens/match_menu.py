"""Offering the other player in a room a best-of-N match, and answering or taking back an offer."""

from typing import Any

from textual.app import App

from kabal_client import Client, PlayerState

from ...text.tournaments import describe_offer
from ..appearance import Appearance
from ..dialogs import Menu, answer_to


def match_label(state: PlayerState) -> str:
    offers = state.tournaments
    return "Answer the offer" if offers.invitation else "Take back your offer" if offers.offer else "Offer a match"


async def match_menu(app: App[Any], appearance: Appearance, client: Client) -> None:
    """Raises Refusal."""
    offers = client.state.tournaments
    if match := offers.offer:
        choices = {"a": "Accept", "d": "Decline"} if offers.invitation else {"t": "Take it back"}
        answer = await answer_to(app, Menu(appearance, "A match", choices, describe_offer(match)))
        if answer and offers.offer:
            await (client.tournaments.join if answer == "a" else client.tournaments.leave)(match.code)
        return
    lengths = {str(duels): f"Best of {duels}" for duels in (3, 5, 7, 9)}
    if duels := await answer_to(app, Menu(appearance, "Offer a match", lengths, "It is on this room's terms.")):
        await client.tournaments.offer_match(int(duels))
