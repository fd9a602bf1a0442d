"""Making a ruling, once the organiser has been told what it costs. Both ways of drawing ask the same questions."""

from collections.abc import Awaitable, Callable
from typing import Any, Final, TypeAlias

from kabal_client import Client
from kabal_engine import Refusal
from kabal_protocol.tournaments.messages import Tournament
from kabal_protocol.tournaments.parts import Action

Agree: TypeAlias = Callable[[str, Refusal | None], Awaitable[bool]]
_COSTS: Final[dict[Action, str]] = {
    "finish": "This ends the tournament, with the table as it stands.",
    "remove": "This takes {who} out of the table, ends any run of theirs, and keeps them out until they are admitted.",
    "abort_round": "This stops the races that are under way. They score nothing.",
    "void_round": "This makes {what} score nothing for anyone.",
    "replay_round": "This throws away the results of {what}, which is then played again.",
    "hand_over": "This makes {who} an organiser in your place. Only an organiser can give you the role back.",
    "drop_organiser": "This ends {who}'s role as an organiser.",
    "new_join_code": "The old join code, link and QR code will stop working.",
}


def cost_of(action: Action, tournament: Tournament, fields: dict[str, Any]) -> str | None:
    """None for a ruling that loses nothing."""
    names = {it.player: it.name for it in tournament.standings}
    names |= {it.id: it.name for it in (*tournament.organisers, *(tournament.pending or []))}
    who = names.get(fields.get("player") or "", fields.get("player"))
    duel = fields.get("run") and (tournament.bracket or tournament.settings.format == "arena")
    what = "that duel" if duel else f"round {fields.get('round') or tournament.round}"
    return _COSTS[action].format(who=who, what=what) if action in _COSTS else None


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
        if not await agree(refusal.message, refusal):
            return None
    return await client.tournaments.direct(tournament.code, action, **fields, confirm=True)
