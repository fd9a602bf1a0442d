"""The English of notices, and of the log's summaries."""

from typing import Final

from kabal_protocol.moderation.parts import NoticeKind
from kabal_server.accounts.bans import in_utc

from .repo import Line

_NOTICES: Final[dict[NoticeKind, str]] = {
    "released": "Your {game} run of {date} has been released, and now counts.",
    "struck": "Your {game} run of {date} has been struck, and does not count.",
    "held": "Your {game} run of {date} is held again, until it has been looked at afresh.",
    "appeal_rejected": "Your appeal has been rejected: your {game} run of {date} does not count.",
    "report_upheld": "Your report of {date} has been looked at, and acted on. Thank you.",
    "report_rejected": "Your report of {date} has been looked at, and nothing needed to be done.",
    "rating_returned": (
        "Your rival's run in your {game} duel of {date} no longer counts. The duel had cost you {points} rating "
        "points, and your rating has been worked out again without it."
    ),
    "duel_counts": "Your rival's run in your {game} duel of {date} has been released, so that duel is now rated.",
    "renamed": "A moderator has changed your name to {name}.",
    "name_unlocked": "You may choose your own name again.",
    "made_moderator": "You are now a moderator of this server. In a browser, your account page leads to the queue.",
    "no_longer_moderator": "You are no longer a moderator of this server.",
}
_REASON: Final = " The reason given: {reason}"


def notice_text(kind: NoticeKind, params: dict[str, int | str]) -> str:
    return (_NOTICES[kind] + (_REASON if params.get("reason") else "")).format_map(params)


def summary_of(line: Line) -> str:
    before, after = line.state_before, line.state_after
    match line.subject:
        case _ if not after:
            return "The account has since been deleted."
        case "run":
            return {"ok": "The run counts.", "held": "The run is held."}.get(after["status"], "The run is struck.")
        case "ban" if after["banned"]:
            return f"Banned until {in_utc(after['until'])}." if after["until"] else "Banned for good."
        case "ban":
            return "The ban has run out." if line.action == "ban_ended" else "The ban is lifted."
        case "name":
            renamed = f"Renamed from {before['name']} to {after['name']}. " if before["name"] != after["name"] else ""
            return f"{renamed}The name is {'locked' if after['locked'] else 'unlocked'}."
        case "role":
            return "Made a moderator." if after["moderator"] else "No longer a moderator."
        case "case":
            return f"The {after['kind']} {'waits again' if after['waiting'] else 'is rejected'}."
        case "word":
            return f"The word {line.subject_key} is {'barred' if after['barred'] else 'allowed'}."
    return f"Invitation {line.subject_key} is {'withdrawn' if after['withdrawn'] else 'open'}."
