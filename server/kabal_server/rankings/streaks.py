"""Streaks: dailies won on consecutive days."""

from typing import NamedTuple

from kabal_server.core.days import DAY_MS, start_of
from kabal_server.store import Db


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


async def streak_of(db: Db, player_id: str, game: str) -> Streak:
    days = await db.column(
        """SELECT runs.day FROM runs JOIN contests ON contests.id = contest_id
        WHERE player_id = :player AND runs.day IS NOT NULL AND game = :game AND outcome = 'won' AND status = 'ok'""",
        player=player_id,
        game=game,
    )
    return Streak.of(days)
