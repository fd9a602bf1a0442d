"""Offering the other player in a room a best-of-N match, and answering or taking back an offer."""

from kabal_client import Client, PlayerState

from ...text.language import t
from ...text.tournaments import describe_offer
from ..dialogs import Dialogs


def match_label(state: PlayerState) -> str:
    offers = state.tournaments
    if offers.invitation:
        return t("Answer the offer")
    return t("Take back your offer") if offers.offer else t("Offer a match")


async def match_menu(dialogs: Dialogs, client: Client) -> None:
    """Raises Refusal."""
    offers = client.state.tournaments
    if match := offers.offer:
        choices = {"a": t("Accept"), "d": t("Decline")} if offers.invitation else {"t": t("Take it back")}
        answer = await dialogs.menu(t("A match"), choices, describe_offer(match))
        if answer and offers.offer:
            await (client.tournaments.join if answer == "a" else client.tournaments.leave)(match.code)
        return
    lengths = {str(duels): t("Best of {duels}", duels=duels) for duels in (3, 5, 7, 9)}
    if duels := await dialogs.menu(t("Offer a match"), lengths, t("It is on this room's terms.")):
        await client.tournaments.offer_match(int(duels))
