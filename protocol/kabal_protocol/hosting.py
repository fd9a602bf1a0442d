"""The requests that only a room's host may send. Each is answered by `room`."""

from typing import Literal, TypeAlias

from pydantic import Field

from kabal_engine import Undo
from kabal_engine.grade import Grade

from .envelope import BaseRequest, DealNumber, Text


class RemovePlayer(BaseRequest):
    """As host, take a player's seat away, and keep them out until you readmit them. Answered by `room`."""

    type: Literal["remove_player"] = "remove_player"
    player: Text
    """Their id. If they are racing, they can still finish that race."""


class ReadmitPlayer(BaseRequest):
    """As host, let a player who was removed join again, even if the room is locked. Answered by `room`."""

    type: Literal["readmit_player"] = "readmit_player"
    player: Text
    """Their id."""


class LockRoom(BaseRequest):
    """As host, keep newcomers out. Those who are seated now can still leave and come back. Answered by `room`."""

    type: Literal["lock_room"] = "lock_room"
    locked: bool = True
    """`false` opens it again."""


class HandOver(BaseRequest):
    """As host, make another connected player the host. You change seats with them. Answered by `room`."""

    type: Literal["hand_over"] = "hand_over"
    player: Text
    """Their id."""


class ChangeRoom(BaseRequest):
    """As host, change the settings that you give, between races. It takes back every `ready`. Answered by `room`."""

    type: Literal["change_room"] = "change_room"
    game: Text | None = None
    seats: int | None = Field(None, ge=2, le=64)
    deal: DealNumber | Literal["winnable", "any"] | None = None
    """A number is the deal of the next race. The races after it get other numbers."""
    undo: Undo | None = None
    limit_ms: int | None = Field(None, ge=1_000, le=7_200_000)
    grace_ms: int | None = Field(None, ge=0, le=7_200_000)
    public: bool | None = None
    grade: Grade | Literal["any"] | None = None
    """A grade makes the deals `winnable`. `any` stops asking for one, and so does a `deal` that is not `winnable`."""


HostRequest: TypeAlias = RemovePlayer | ReadmitPlayer | LockRoom | HandOver | ChangeRoom
