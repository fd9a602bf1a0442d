"""The objects that the messages about moderation share."""

from typing import Literal, TypeAlias

from pydantic import Field

from ..fairplay.evidence import Sign
from ..open_values import Open
from ..parts import Finish, Keyed, Kind, Model, Phrase, Player

ReportTopic: TypeAlias = Literal["cheating", "name", "other"]
GroupKind: TypeAlias = Literal["tournament", "club"]
CaseKind: TypeAlias = Literal["appeal", "report"]
CaseOutcome: TypeAlias = Literal["upheld", "rejected"]
ModeratorAction: TypeAlias = Literal[
    "release",
    "strike",
    "ban",
    "unban",
    "rename",
    "unlock_name",
    "dismiss",
    "invite",
    "uninvite",
    "close",
    "reopen",
    "reverse",
]
OperatorAction: TypeAlias = Literal["grant", "ungrant", "bar", "unbar"]
LoggedAction: TypeAlias = Literal[ModeratorAction, OperatorAction, "ban_ended", "hold_ended", "held_late"]
NoticeKind: TypeAlias = Literal[
    "released",
    "struck",
    "held",
    "held_for_moderators",
    "held_for_organisers",
    "appeal_rejected",
    "report_upheld",
    "report_rejected",
    "rating_returned",
    "duel_counts",
    "renamed",
    "name_unlocked",
    "made_moderator",
    "no_longer_moderator",
    "tournament_closed",
    "tournament_reopened",
    "club_closed",
    "club_reopened",
]


class PlayerNotice(Phrase):
    """Something that a player is told about a decision."""

    number: int
    """Counts your own notices."""
    kind: Open[NoticeKind]
    time: int
    message: str
    """The notice, in English."""
    read: bool


class Case(Model):
    """An appeal, or a player's report."""

    case: str
    """Its id."""
    kind: Open[CaseKind]
    time: int
    by: Player | None
    """Who sent it. An organiser is not told who made a report."""
    player: Player
    """Whom it is about."""
    run: str | None
    topic: Open[ReportTopic] | None
    """`null` for an appeal."""
    text: str
    outcome: Open[CaseOutcome] | None
    """`null` while it waits."""


class RunSummary(Finish):
    """An ended run, with its contest."""

    game: str
    kind: Open[Kind]
    started: int


class DisputedRun(RunSummary):
    """A run of yours that is held or struck."""

    may_appeal: bool
    signs: list[Sign] = Field(default_factory=list)
    """The figures behind a hold: the strong signs in its evidence."""
    hold_ends: int | None = None
    """When its hold ends by itself, unless someone rules first. `null` if only a ruling will end it."""


class LogLine(Keyed):
    """One action of a moderator or the operator."""

    number: int
    time: int
    action: Open[LoggedAction]
    by: Player | None
    """`null` for the operator, and for a ban or a hold that ran out."""
    player: Player | None
    run: str | None
    reason: str | None
    summary: str
    """What it changed, in English."""
    reverses: int | None
    """The number of the line that it takes back."""
    reversible: bool
    """False once a later line has changed the same thing, and if it is about you or is the operator's alone."""


class Ban(Model):
    """A ban that is in force."""

    until: int | None
    """`null` if it is for good."""
    reason: str | None


class Account(Player):
    """A player, as moderators see them."""

    created: int
    online: bool
    moderator: bool
    name_locked: bool
    ban: Ban | None
    deleted: bool = False
    """The reports about it can still be decided."""
    former_name: str | None = None
    """A deleted account's, if it was banned or had been reported."""


class QueueItem(Model):
    """A run or a player that waits for a decision."""

    player: Player
    run: RunSummary | None
    """`null` for reports that name no run."""
    suspicion: int
    """As in the run's evidence, or 0."""
    cases: list[Case]
    """The first few of the appeals and reports that wait."""
    waiting: int
    """How many wait in all."""


class LiveRoom(Model):
    """A room that is open, public or not."""

    code: str
    game: str
    racing: bool
    players: list[Player]


class Group(Model):
    """A tournament or a club, listed or not."""

    kind: Open[GroupKind]
    code: str
    name: str
    organisers: list[Player]
    size: int
    """How many have entered it, or are its members."""
    listed: bool
    ended: bool
    """Whether the tournament has finished, or the club has no members any more."""
    closed: bool
    """Whether a moderator has closed it."""


class Invitation(Model):
    """A code that lets new players into an invitation-only server."""

    code: str
    note: str | None
    uses: int
    used: int
    expires: int


class OwnModeration(Model):
    """What the server keeps about your dealings with its moderators."""

    moderator: bool
    """Whether you are one."""
    moderated: bool
    """Whether the server has a moderator other than you. If not, only its operator decides."""
    name_locked: bool
    runs: list[DisputedRun]
    """The latest 50."""
    cases: list[Case]
    """Your appeals and reports, newest first."""
    blocked: list[Player]
    notices: list[PlayerNotice]
    """Newest first."""
    decisions: list[LogLine]
    """The latest 50 about you, without who made them."""
