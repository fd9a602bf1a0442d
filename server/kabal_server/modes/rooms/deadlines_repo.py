"""The rows for which the rooms' jobs wait."""

from typing import Final

from kabal_server.core.causes_repo import Due

WAITING: Final = Due("rooms", "waiting")


def absent(seconds: float) -> Due:
    return Due("players.away_at", "id IN (SELECT player_id FROM seats)", round(seconds * 1000))


def idle(seconds: float) -> Due:
    return Due("rooms.touched_at", after_ms=round(seconds * 1000))
