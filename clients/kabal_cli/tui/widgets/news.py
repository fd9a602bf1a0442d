"""The panel on the home screen: who is there, what awaits the player, their record and the dailies."""

import asyncio
from contextlib import suppress

from rich.text import Text

from kabal_client import Client, PlayerState
from kabal_engine import Refusal

from ...text.contests import describe_elsewhere, describe_unattended, rating, title
from ...text.formatting import day, span
from ...text.language import t
from ...text.listings import NO_RECOVERY_CODE, daily_standing
from ...text.lobby import call_to_answer, describe_counts, describe_next_tournament, describe_open_games
from ...text.words import with_grade
from ..appearance import Appearance


def awaited_tournaments(state: PlayerState) -> list[str]:
    return [t("You are in {name}. Press t.", name=it.name) for it in state.tournaments.awaited[:2]]


def present_lines(look: Appearance, client: Client) -> list[Text]:
    """What the client knows without asking."""
    state = client.state
    lines = [look.text(client.player.name, look.accent), Text(client.server, look.faint), Text()]
    if lobby := state.lobby.view:
        lines += [look.text(it) for it in (describe_counts(lobby), describe_open_games(lobby)) if it]
        lines += [look.text(describe_next_tournament(lobby.tournament))] if lobby.tournament else []
    if state.busy_elsewhere and (there := state.whereabouts):
        lines.append(look.text(describe_elsewhere(there), look.alarm))
    if state.whereabouts and (running := describe_unattended(state.whereabouts)):
        lines.append(look.text(t("{news}. Press m to play it here.", news=running), look.alarm))
    if offers := state.offers_to_show:
        lines.append(look.text(call_to_answer(offers[-1]), look.accent))
    return lines + [look.text(it, look.accent) for it in awaited_tournaments(state)]


async def record_lines(look: Appearance, client: Client, game: str) -> list[Text]:
    lines: list[Text] = []
    with suppress(Refusal):
        player = client.player.id
        dailies, profile = await asyncio.gather(client.api.dailies(player), client.api.profile(player))
        for it in (record for record in profile.games if record.game == game):
            rated = t("Rating {rating}", rating=rating(it.rating, it.provisional)) if it.rating else t("Not yet rated")
            lines += [Text(), Text(t("{rated}, won {won} of {played}", rated=rated, won=it.won, played=it.played))]
        lines += [Text(), Text(t("Dailies of {date}", date=day(dailies.date)), look.accent)]
        lines += [
            look.text(f"{with_grade(title(it.game), it.grade)}: {daily_standing(it, short=True)}")
            for it in dailies.games
        ]
        lines.append(Text(t("The next are in {time}", time=span(dailies.next_in_ms)), look.faint))
        if any(it.played for it in profile.games) and await client.account.has_recovery_code() is False:
            lines.append(Text(NO_RECOVERY_CODE, look.accent))
    return lines
