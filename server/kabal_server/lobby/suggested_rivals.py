"""Choosing a bot of a player's level, and a past win at about their pace."""

from typing import Final, get_args

from kabal_engine import Score
from kabal_engine.card import PACK
from kabal_protocol.lobby.parts import PastWin
from kabal_protocol.parts import Level, Settings
from kabal_server.core.database import Db
from kabal_server.core.days import DAY_MS, day_of
from kabal_server.core.transaction import Snapshot
from kabal_server.rankings.entries import board_key
from kabal_server.rankings.rating import Rating
from kabal_server.rankings.ratings import rating_of
from kabal_server.rankings.repo import time_on

from . import suggested_rivals_repo as repo

LEVELS: Final[tuple[Level, ...]] = get_args(Level)
STRONG_RATING: Final = Rating().shown + 200
RUNS_LOOKED_AT: Final = 200
DAILIES_LOOKED_AT: Final = 3
NEAREST: Final = 5
"""On each side of the player's pace, on each board."""


async def level_for(db: Db, player_id: str, game: str) -> Level:
    """One step up from a bot that they last beat, or down from one that they did not. Otherwise by their record."""
    if race := await repo.latest_bot_race(db, player_id, game, RUNS_LOOKED_AT):
        step = LEVELS.index(race.level) + (1 if race.beaten else -1)
        return LEVELS[max(0, min(step, len(LEVELS) - 1))]
    if await time_on(db, board_key(game, "fastest"), player_id) is None:
        return "easy"
    rating = await rating_of(db, player_id, game)
    return "hard" if rating and not rating.provisional and rating.shown >= STRONG_RATING else "medium"


async def past_win_for(at: Snapshot, player_id: str, game: str) -> PastWin | None:
    """The nearest in time to the player's own best, on a deal that is new to them if there is one."""
    fastest = board_key(game, "fastest")
    pace_ms = await time_on(at.db, fastest, player_id) or Settings().limit_ms
    score = Score(0, len(PACK), pace_ms).order
    dailies = [board_key(game, "daily", day_of(at.wall - (ago + 1) * DAY_MS)) for ago in range(DAILIES_LOOKED_AT)]
    wins: list[PastWin] = []
    for board in (fastest, board_key(game, "week", day_of(at.wall)), *dailies):
        wins += await repo.wins_beside(at.db, board, "<", score, player_id, game, NEAREST)
        wins += await repo.wins_beside(at.db, board, ">=", score, player_id, game, NEAREST)
    known = await repo.wins_on_known_deals(at.db, [win.run for win in wins], player_id, RUNS_LOOKED_AT)
    return min(wins, key=lambda win: (win.run in known, abs(win.ms - pace_ms), win.run), default=None)
