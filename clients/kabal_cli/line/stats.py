"""Prints a player's statistics."""

from kabal_client import Api

from ..text.contests import title
from ..text.formatting import columns
from ..text.language import t
from ..text.output import ascii_only, emit, say
from ..text.stats import describe_calendar, describe_totals, has_played
from ..text.tournament_rows import tournaments_rows


async def show_stats(api: Api, player: str, game: str | None, month: str | None, *, as_json: bool) -> None:
    """Without a `game`, for each that they have played. Only their own device is told of their practice."""
    stats = await api.stats(player)
    shown = [it for it in stats.games if (it.game == game if game else has_played(it))]
    calendars = [await api.calendar(it.game, month, player) for it in shown]
    if as_json:
        for message in (stats, *calendars):
            emit(message)
        return
    for totals, calendar in zip(shown, calendars, strict=True):
        say(
            f"\n{title(totals.game)}\n{describe_totals(totals, in_ascii=ascii_only())}\n\n{describe_calendar(calendar)}"
        )
    if not shown:
        say(t("{name} has not finished a game yet.", name=stats.player.name))


async def show_progress(api: Api, player: str) -> None:
    """What follows their profile."""
    await show_stats(api, player, None, None, as_json=False)
    if latest := (await api.tournaments(player=player, limit=10)).tournaments:
        say("\n".join(["", t("Latest tournaments"), columns(tournaments_rows(latest))]))
