"""What the server sends about moderation."""

from typing import Literal, TypeAlias

from ..envelope import BaseMessage
from ..fairplay.evidence import Evidence
from ..parts import Player
from ..tournaments.parts import TableEffect
from .parts import (
    Account,
    Case,
    Group,
    Invitation,
    LiveRoom,
    LogLine,
    OwnModeration,
    PlayerNotice,
    QueueItem,
    RunSummary,
)


class Notices(BaseMessage):
    """All your unread notices. They come after each `welcome`, and with each new one, until you send `read_notices`."""

    type: Literal["notices"] = "notices"
    notices: list[PlayerNotice]
    """Oldest first."""


class CaseFiled(BaseMessage):
    """Your appeal or report is in the queue."""

    type: Literal["case_filed"] = "case_filed"
    case: Case
    moderated: bool
    """Whether the server has a moderator who may decide it. If not, it waits for the operator."""


class Blocks(BaseMessage):
    """The players whom you have blocked."""

    type: Literal["blocks"] = "blocks"
    blocked: list[Player]


class OwnModerationState(BaseMessage, OwnModeration):
    """Your dealings with the moderators."""

    type: Literal["own_moderation"] = "own_moderation"


class ModerationQueue(BaseMessage):
    """What waits for a decision: appeals, then held runs, then reports, then wins with weak signs."""

    type: Literal["moderation_queue"] = "moderation_queue"
    items: list[QueueItem]
    """Within each of those groups, the most suspicious first."""
    more: bool
    """Whether others wait behind these."""


class RunReview(BaseMessage):
    """What there is to judge a run by. It holds no card."""

    type: Literal["run_review"] = "run_review"
    run: RunSummary
    closed: bool
    """Whether its contest has closed, so that its replay can be fetched."""
    move_ms: list[int]
    """When each move arrived, in milliseconds since the start."""
    evidence: Evidence | None
    cases: list[Case]
    log: list[LogLine]
    """Empty for an organiser."""
    tournament: str | None
    counts_in_tournament: bool | None
    may_moderate: bool
    """Whether you may rule on it with `moderate`."""
    may_direct: bool
    """Whether you may rule on it with `direct`."""
    hold_ends: int | None = None
    """When its hold ends by itself, unless someone rules first. `null` if only a ruling will end it."""


class RulingEffect(BaseMessage):
    """What a ruling would do."""

    type: Literal["ruling_effect"] = "ruling_effect"
    table: TableEffect | None
    """`null` if it is about no run in a tournament."""


class FoundPlayers(BaseMessage):
    """Players, newest first."""

    type: Literal["found_players"] = "found_players"
    players: list[Account]
    more: bool


class PlayerReview(BaseMessage):
    """What there is to judge a player by."""

    type: Literal["player_review"] = "player_review"
    account: Account
    room: str | None
    runs: list[RunSummary]
    """Their latest against other people."""
    cases: list[Case]
    log: list[LogLine]
    may_moderate: bool


class FoundRooms(BaseMessage):
    """Rooms, the most lately used first."""

    type: Literal["found_rooms"] = "found_rooms"
    rooms: list[LiveRoom]
    more: bool


class FoundGroups(BaseMessage):
    """Tournaments or clubs. Those that have not ended come first, and then the newest."""

    type: Literal["found_groups"] = "found_groups"
    groups: list[Group]
    more: bool


class ModerationLog(BaseMessage):
    """A page of the log, newest first."""

    type: Literal["moderation_log"] = "moderation_log"
    lines: list[LogLine]
    before: int | None
    """Ask with this for the next page. `null` on the last."""


class Invitations(BaseMessage):
    """The invitations that still work."""

    type: Literal["invitations"] = "invitations"
    invitation_only: bool
    """Whether the server asks new players for one."""
    invitations: list[Invitation]


class Moderated(BaseMessage):
    """What your action did."""

    type: Literal["moderated"] = "moderated"
    line: LogLine | None
    """`null` if things already stood that way."""
    invitation: Invitation | None = None
    """The one that `invite` made."""
    table: TableEffect | None = None
    """What a ruling on a run did to its tournament."""


ModerationMessage: TypeAlias = (
    Notices
    | CaseFiled
    | Blocks
    | OwnModerationState
    | ModerationQueue
    | RunReview
    | RulingEffect
    | FoundPlayers
    | PlayerReview
    | FoundRooms
    | FoundGroups
    | ModerationLog
    | Invitations
    | Moderated
)
