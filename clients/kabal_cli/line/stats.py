"""Prints a player's statistics."""

from ..play.reading import api_of
from ..text.contests import title
from ..text.language import t
from ..text.output import ascii_only, emit, say
from ..text.stats import describe_calendar, describe_totals, has_played


async def show_stats(server: str | None, player: str, game: str | None, month: str | None, *, as_json: bool) -> None:
    """Without a `game`, for each that they have played. Only their own device is told of their practice."""
    api = api_of(server, player)
    stats = await api.stats(player)
    shown = [it for it in stats.games if (it.game == game if game else has_played(it))]
    calendars = [await api.calendar(it.game, month, player) for it in shown]
    if as_json:
        for message in (stats, *calendars):
            emit(message.model_dump(mode="json", exclude={"id"}))
        return
    for totals, calendar in zip(shown, calendars, strict=True):
        say(
            f"\n{title(totals.game)}\n{describe_totals(totals, in_ascii=ascii_only())}\n\n{describe_calendar(calendar)}"
        )
    if not shown:
        say(t("{name} has not finished a game yet.", name=stats.player.name))
