"""The English of notices, and of the summaries in the moderators' log."""

from typing import Final

MODERATION_SENTENCES: Final = {
    # Notices. Those that end in `_apart` are for a ruling that the run's tournament does not follow.
    "notice.released": "Your {game} run of {date} has been released, and now counts.",
    "notice.struck": "Your {game} run of {date} has been struck, and does not count.",
    "notice.held": "Your {game} run of {date} is now held, until someone has looked at it.",
    "notice.held_for_moderators": "A run has been held. Please look at it in the moderators' queue.",
    "notice.held_for_organisers": (
        "A run in {name} has been held. Please restore it or strike it soon: a table waits five minutes at most."
    ),
    "notice.appeal_rejected": "Your appeal has been rejected: your {game} run of {date} does not count.",
    "notice.report_upheld": "Your report of {date} has been looked at, and acted on. Thank you.",
    "notice.report_rejected": "Your report of {date} has been looked at, and nothing needed to be done.",
    "notice.rating_returned": (
        "Your rival's run in your {game} duel of {date} no longer counts. The duel had cost you {points} rating "
        "points, and your rating has been worked out again without it."
    ),
    "notice.duel_counts": (
        "Your rival's run in your {game} duel of {date} has been released, so that duel is now rated."
    ),
    "notice.renamed": "A moderator has changed your name to {name}.",
    "notice.name_unlocked": "You may choose your own name again.",
    "notice.made_moderator": (
        "You are now a moderator of this server. In a browser, your account page leads to the queue."
    ),
    "notice.no_longer_moderator": "You are no longer a moderator of this server.",
    "notice.tournament_closed": "A moderator has closed the tournament {name}.",
    "notice.tournament_reopened": "The closing of the tournament {name} has been taken back.",
    "notice.club_closed": "A moderator has closed the club {name}, and its unfinished tournaments.",
    "notice.club_reopened": (
        "The club {name} is open again. Its organisers can make a new invitation, and resume its weekly tournaments."
    ),
    "notice.by_itself": "{notice} A hold ends by itself after seven days.",
    "notice.with_reason": "{notice} The reason given: {reason}",
    "notice.released_apart": "Your {game} run of {date} has been released. {ruling}",
    "notice.struck_apart": "Your {game} run of {date} has been struck. {ruling}",
    "notice.held_apart": "Your {game} run of {date} is now held. {ruling}",
    # The log.
    "log.deleted": "The account has since been deleted.",
    "log.hold_ended": "Nobody ruled in seven days, so the hold has ended.",
    "log.counts": "The run counts.",
    "log.held": "The run is held.",
    "log.struck": "The run is struck.",
    "log.banned_until": "Banned until {until}.",
    "log.banned": "Banned for good.",
    "log.ban_ended": "The ban has run out.",
    "log.unbanned": "The ban is lifted.",
    "log.name_locked": "The name is locked.",
    "log.name_unlocked": "The name is unlocked.",
    "log.renamed": "Renamed from {old} to {new}. {notice}",
    "log.moderator": "Made a moderator.",
    "log.not_moderator": "No longer a moderator.",
    "log.appeal_waits": "The appeal waits again.",
    "log.appeal_rejected": "The appeal is rejected.",
    "log.report_waits": "The report waits again.",
    "log.report_rejected": "The report is rejected.",
    "log.tournament_closed": "The tournament {name} ({code}) is closed.",
    "log.tournament_reopened": "The tournament {name} ({code}) is no longer closed.",
    "log.club_closed": "The club {name} ({code}) is closed.",
    "log.club_reopened": "The club {name} ({code}) is no longer closed.",
    "log.barred": "The word {word} is barred.",
    "log.allowed": "The word {word} is allowed.",
    "log.uninvited": "Invitation {code} is withdrawn.",
    "log.invited": "Invitation {code} is open.",
}
