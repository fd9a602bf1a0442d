"""Streaks: dailies won on consecutive days."""

from typing import NamedTuple

from kabal_server.core.database import Db
from kabal_server.core.days import DAY_MS, start_of

from . import repo


class Streak(NamedTuple):
    best: int
    latest: int
    last_day: str | None

    @classmethod
    def of(cls, days: list[str]) -> "Streak":
        streak = cls(0, 0, None)
        for day in sorted(days):
            length = streak.current(day) + 1
            streak = cls(max(streak.best, length), length, day)
        return streak

    def current(self, today: str) -> int:
        """It lasts until a whole day has passed without a win."""
        return self.latest if self.last_day and start_of(today) - start_of(self.last_day) <= DAY_MS else 0


async def streak_on(db: Db, player_id: str, game: str, day: str) -> tuple[int, int]:
    """The streak that is running on that day, and the best until then. Losing the day's one attempt ends it."""
    streak = Streak.of([it for it in await repo.days_won(db, player_id, game) if it <= day])
    return 0 if await repo.lost_daily(db, player_id, game, day) else streak.current(day), streak.best
