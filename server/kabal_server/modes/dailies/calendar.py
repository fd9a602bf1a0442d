"""A month of one game's dailies, with how a player did in each."""

from kabal_engine import Game
from kabal_protocol.stats import Calendar, CalendarDay
from kabal_server.core.days import day_of, start_of
from kabal_server.core.ids import first_id_at
from kabal_server.core.transaction import Snapshot
from kabal_server.rankings.boards import rank_on
from kabal_server.rankings.entries import board_key

from . import repo


async def calendar_of(at: Snapshot, game: Game, month: str | None, player_id: str | None, *, own: bool) -> Calendar:
    """Unranked tries are practice, so they are shown only to the player who made them."""
    today = day_of(at.wall)
    month = month or today[:7]
    dailies = await repo.dailies_in(at.db, game.id, month)
    boards = {daily.day: board_key(game.id, "daily", daily.day) for daily in dailies}
    sizes = await repo.board_sizes(at.db, list(boards.values()))
    finishes, unranked = {}, {}
    if player_id and dailies:
        finishes = await repo.finishes_of(at.db, player_id, [daily.id for daily in dailies])
        if own:
            since = first_id_at(start_of(dailies[0].day))
            unranked = await repo.unranked_outcomes(at.db, player_id, game.id, since)
    days = [
        CalendarDay(
            date=daily.day,
            grade=daily.grade,
            closed=daily.closed,
            players=sizes.get(boards[daily.day], 0),
            finish=finishes.get(daily.id),
            rank=await rank_on(at.db, boards[daily.day], player_id) if player_id and daily.id in finishes else None,
            unranked=unranked.get(daily.day),
        )
        for daily in dailies
    ]
    first_day = await repo.first_day(at.db, game.id) or today
    return Calendar(game=game.id, month=month, today=today, first_month=first_day[:7], days=days)
