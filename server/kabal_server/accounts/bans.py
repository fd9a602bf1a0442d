"""What a banned player is told."""

from datetime import UTC, datetime

from kabal_engine import Refusal
from kabal_engine.refusal import quoted
from kabal_protocol.moderation.requests import MOST_CHARACTERS
from kabal_server.core.database import Db

from .restrictions_repo import ban_of


def in_utc(wall_ms: int) -> str:
    return f"{datetime.fromtimestamp(wall_ms / 1000, UTC):%Y-%m-%d %H:%M} UTC"


async def why_banned(db: Db, player_id: str) -> Refusal:
    ban = await ban_of(db, player_id)
    reason = quoted(ban.reason.removesuffix("."), MOST_CHARACTERS) if ban and ban.reason else None
    if ban and ban.until and reason:
        return Refusal.of("banned.until_because", until=in_utc(ban.until), reason=reason)
    if ban and ban.until:
        return Refusal.of("banned.until", until=in_utc(ban.until))
    return Refusal.of("banned.because", reason=reason) if reason else Refusal.of("banned")
