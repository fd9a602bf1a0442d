"""A month of one game's dailies, with how a player did in each."""

from kabal_engine import Game
from kabal_protocol.stats import Calendar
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
    days = list(dailies.values())
    boards = {day.date: board_key(game.id, "daily", day.date) for day in days}
    sizes, unranked = await repo.board_sizes(at.db, list(boards.values())), {}
    if player_id and days:
        for contest_id, finish in (await repo.finishes_of(at.db, player_id, list(dailies))).items():
            day = dailies[contest_id]
            day.finish, day.rank = finish, await rank_on(at.db, boards[day.date], player_id)
        if own:
            unranked = await repo.unranked_outcomes(at.db, player_id, game.id, first_id_at(start_of(days[0].date)))
    for day in days:
        day.players, day.unranked = sizes.get(boards[day.date], 0), unranked.get(day.date)
    first_day = await repo.first_day(at.db, game.id) or today
    return Calendar(game=game.id, month=month, today=today, first_month=first_day[:7], days=days)
