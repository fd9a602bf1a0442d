"""What players ask of moderators, and what moderators ask of the server."""

from typing import Annotated, Final, Literal, TypeAlias

from pydantic import Field, StringConstraints

from ..envelope import BaseRequest, Text
from .parts import GroupKind, ModeratorAction, ReportTopic

MOST_CHARACTERS: Final = 500
LONGEST_MS: Final = 3650 * 86_400_000
MOST_USES: Final = 10_000
Statement: TypeAlias = Annotated[str, StringConstraints(max_length=MOST_CHARACTERS)]


class Appeal(BaseRequest):
    """Ask for a held or struck run of yours to be looked at. Answered by `case_filed`; a notice gives the outcome."""

    type: Literal["appeal"] = "appeal"
    run: Text
    text: Statement = ""


class Report(BaseRequest):
    """Tell the moderators about a player. Answered by `case_filed`; a notice gives the outcome."""

    type: Literal["report"] = "report"
    player: Text
    """An id or a name."""
    topic: ReportTopic = "other"
    run: Text | None = None
    """An ended run of theirs."""
    text: Statement = ""


class Block(BaseRequest):
    """Be kept apart from a player in quick matches and arenas. They are not told. Answered by `blocks`."""

    type: Literal["block"] = "block"
    player: Text
    """An id or a name."""
    blocked: bool = True
    """`false` takes it back."""


class ReadNotices(BaseRequest):
    """Say that these notices have been shown, so that they are not sent again. Answered by `ok`."""

    type: Literal["read_notices"] = "read_notices"
    numbers: list[Annotated[int, Field(ge=1, lt=2**31)]] = Field(max_length=100)


class GetOwnModeration(BaseRequest):
    """Your disputed runs, appeals, reports, blocks and notices. Answered by `own_moderation`."""

    type: Literal["own_moderation"] = "own_moderation"


class GetModerationQueue(BaseRequest):
    """For moderators, and for an organiser who names their tournament. Answered by `moderation_queue`."""

    type: Literal["moderation_queue"] = "moderation_queue"
    tournament: Text | None = None
    """Only the runs of the tournament with this code."""


class GetRunReview(BaseRequest):
    """For moderators, and for the organisers of the run's tournament. Answered by `run_review`."""

    type: Literal["run_review"] = "run_review"
    run: Text


class GetRulingEffect(BaseRequest):
    """What a ruling on a run would do to its tournament. It changes nothing. Answered by `ruling_effect`."""

    type: Literal["ruling_effect"] = "ruling_effect"
    action: Literal["release", "strike", "reverse"]
    run: Text | None = None
    """For `release` and `strike`."""
    number: int | None = Field(None, ge=1, lt=2**31)
    """For `reverse`: the line of the log."""
    as_organiser: bool = False
    """For an organiser's `restore` or `strike` with `direct`, and not a moderator's with `moderate`."""


class FindPlayers(BaseRequest):
    """For moderators. Answered by `found_players`."""

    type: Literal["find_players"] = "find_players"
    text: Text = ""
    """An id, or any part of a name. Without it, the newest players."""
    banned: bool = False
    """Only those who are banned."""


class GetPlayerReview(BaseRequest):
    """For moderators. Answered by `player_review`."""

    type: Literal["player_review"] = "player_review"
    player: Text
    """An id or a name."""


class FindRooms(BaseRequest):
    """For moderators. Answered by `found_rooms`."""

    type: Literal["find_rooms"] = "find_rooms"
    text: Text = ""
    """A room's code, or any part of the name of someone in it."""


class FindGroups(BaseRequest):
    """For moderators: find tournaments or clubs, listed or not. Answered by `found_groups`."""

    type: Literal["find_groups"] = "find_groups"
    kind: GroupKind = "tournament"
    text: Text = ""
    """Either of its codes, or any part of its name or of an organiser's."""
    closed: bool = False
    """Only those that a moderator has closed."""


class GetModerationLog(BaseRequest):
    """For moderators. Answered by `moderation_log`."""

    type: Literal["moderation_log"] = "moderation_log"
    before: int | None = Field(None, ge=1, lt=2**31)
    """Only lines with a lower number."""


class GetInvitations(BaseRequest):
    """For moderators. Answered by `invitations`."""

    type: Literal["invitations"] = "invitations"


class Moderate(BaseRequest):
    """For moderators: do something, and have it logged. Answered by `moderated`."""

    type: Literal["moderate"] = "moderate"
    action: ModeratorAction
    reason: Statement
    """Those whom it concerns are told it. So are the organisers, if it strikes a run in their tournament."""
    run: Text | None = None
    """For `release` and `strike`."""
    player: Text | None = None
    """For `ban`, `unban`, `rename` and `unlock_name`: an id or a name."""
    name: Text | None = None
    """For `rename`."""
    case: Text | None = None
    """For `dismiss`."""
    code: Text | None = None
    """For `uninvite`. For `close` and `reopen`, either code of a tournament or a club."""
    number: int | None = Field(None, ge=1, lt=2**31)
    """For `reverse`: the line of the log."""
    duration_ms: int | None = Field(None, ge=1000, le=LONGEST_MS)
    """Without it, a `ban` is for good, and an `invite` lasts 14 days."""
    uses: int = Field(1, ge=1, le=MOST_USES)
    """For `invite`: how many players it lets in."""
    confirm: bool = False
    """Without it, a ruling that would undo matches in a bracket is refused with `needs_confirmation`."""


PlayerModerationRequest: TypeAlias = Appeal | Report | Block | ReadNotices | GetOwnModeration
ModeratorRequest: TypeAlias = (
    GetModerationQueue
    | GetRunReview
    | GetRulingEffect
    | FindPlayers
    | GetPlayerReview
    | FindRooms
    | FindGroups
    | GetModerationLog
    | GetInvitations
    | Moderate
)
