"""The rows for which the house bots' job waits."""

from typing import Final

from kabal_server.core.causes_repo import Due

ABSENT: Final = Due(
    "players",
    "house IS NOT NULL AND coalesce(node, '') = '' AND EXISTS (SELECT 1 FROM seats WHERE player_id = players.id)",
)
