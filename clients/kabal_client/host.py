"""What the host of a private room can do. Each method returns the room as it then stands."""

from typing import Literal

from kabal_engine import Undo
from kabal_engine.grade import Grade
from kabal_protocol import hosting
from kabal_protocol.messages import Room

from .account import Asker


class Host:
    def __init__(self, client: Asker) -> None:
        self._client = client

    async def remove(self, player_id: str) -> Room:
        """They cannot join again until they are readmitted."""
        return await self._client.ask(hosting.RemovePlayer(player=player_id), Room)

    async def readmit(self, player_id: str) -> Room:
        return await self._client.ask(hosting.ReadmitPlayer(player=player_id), Room)

    async def lock(self, locked: bool = True) -> Room:
        """Keep newcomers out, or let them in again."""
        return await self._client.ask(hosting.LockRoom(locked=locked), Room)

    async def hand_over(self, player_id: str) -> Room:
        return await self._client.ask(hosting.HandOver(player=player_id), Room)

    async def change(
        self,
        *,
        game: str | None = None,
        seats: int | None = None,
        deal: int | Literal["winnable", "any"] | None = None,
        undo: Undo | None = None,
        limit_ms: int | None = None,
        grace_ms: int | None = None,
        public: bool | None = None,
        grade: Grade | Literal["any"] | None = None,
    ) -> Room:
        """Change the settings that are given. Everyone must then get ready again."""
        request = hosting.ChangeRoom(
            game=game,
            seats=seats,
            deal=deal,
            undo=undo,
            limit_ms=limit_ms,
            grace_ms=grace_ms,
            public=public,
            grade=grade,
        )
        return await self._client.ask(request, Room)
