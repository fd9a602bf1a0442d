"""Making a ruling, once the organiser has been told what it costs. Both ways of drawing ask the same questions."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from kabal_client import Client
from kabal_engine import Refusal
from kabal_protocol.tournaments.messages import Tournament
from kabal_protocol.tournaments.parts import Action

from ..text.language import t
from ..text.server_words import refusal_text

Agree: TypeAlias = Callable[[str, Refusal | None], Awaitable[bool]]


def cost_of(action: Action, tournament: Tournament, fields: dict[str, Any]) -> str | None:
    """None for a ruling that loses nothing."""
    names = {it.player: it.name for it in tournament.standings}
    names |= {it.id: it.name for it in (*tournament.organisers, *(tournament.pending or []))}
    name = names.get(fields.get("player") or "", fields.get("player"))
    duel = fields.get("run") and (tournament.bracket or tournament.settings.format == "arena")
    number = fields.get("round") or tournament.round
    costs: dict[Action, str] = {
        "finish": t("This ends the tournament, with the table as it stands."),
        "remove": t(
            "This takes {name} out of the table, ends any run of theirs, and keeps them out until they are admitted.",
            name=name,
        ),
        "abort_round": t("This stops the races that are under way. They score nothing."),
        "void_round": t("This makes that duel score nothing for anyone.")
        if duel
        else t("This makes round {number} score nothing for anyone.", number=number),
        "replay_round": t("This throws away the results of that duel, which is then played again.")
        if duel
        else t("This throws away the results of round {number}, which is then played again.", number=number),
        "hand_over": t(
            "This makes {name} an organiser in your place. Only an organiser can give you the role back.", name=name
        ),
        "drop_organiser": t("This ends {name}'s role as an organiser.", name=name),
        "new_join_code": t("The old join code, link and QR code will stop working."),
    }
    return costs.get(action)


async def make_ruling(
    client: Client, tournament: Tournament, action: Action, fields: dict[str, Any], agree: Agree
) -> Tournament | None:
    """None if the organiser thinks better of it. `agree` is given the cost, and any refusal that names it."""
    if not (tournament.you and tournament.you.organiser):
        raise Refusal.of("not_organiser")
    if action in ("void_round", "replay_round") and not fields.get("round") and tournament.round:
        fields = {**fields, "round": tournament.round}  # The one that they are asked about, though the next may start.
    if (cost := cost_of(action, tournament, fields)) and not await agree(cost, None):
        return None
    try:
        return await client.tournaments.direct(tournament.code, action, **fields)
    except Refusal as refusal:
        if refusal.code != "needs_confirmation":
            raise
        if not await agree(refusal_text(refusal), refusal):
            return None
    return await client.tournaments.direct(tournament.code, action, **fields, confirm=True)
