"""The English of notices, and of the log's summaries."""

from typing import Final

from kabal_engine.english import english
from kabal_protocol.moderation.parts import NoticeKind
from kabal_server.accounts.bans import in_utc

from .repo import Line

_NOTICES: Final[dict[NoticeKind, str]] = {
    "released": "Your {game} run of {date} has been released, and now counts.",
    "struck": "Your {game} run of {date} has been struck, and does not count.",
    "held": "Your {game} run of {date} is held again, until it has been looked at afresh.",
    "held_for_moderators": "A run has been held. Please look at it in the moderators' queue.",
    "held_for_organisers": (
        "A run in {name} has been held. Please restore it or strike it soon: a table waits five minutes at most."
    ),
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


def notice_text(kind: NoticeKind, params: dict[str, int | str]) -> str:
    notice = _apart_from_table(kind, params) if "ruling" in params else _NOTICES[kind].format_map(params)
    reason = params.get("reason")
    if params.get("by_itself"):
        return english("{notice} A hold ends by itself after seven days.", notice=notice)
    return english("{notice} The reason given: {reason}", notice=notice, reason=reason) if reason else notice


def _apart_from_table(kind: NoticeKind, params: dict[str, int | str]) -> str:
    """For a ruling that the run's tournament does not follow. `ruling` says why not."""
    if kind == "released":
        return english("Your {game} run of {date} has been released. {ruling}", **params)
    if kind == "struck":
        return english("Your {game} run of {date} has been struck. {ruling}", **params)
    return english("Your {game} run of {date} is held again. {ruling}", **params)


def summary_of(line: Line) -> str:
    before, after = line.state_before, line.state_after
    match line.subject:
        case _ if not after:
            return english("The account has since been deleted.")
        case "run" if line.action == "hold_ended":
            return english("Nobody ruled in seven days, so the hold has ended.")
        case "run" if after["status"] == "ok":
            return english("The run counts.")
        case "run":
            return english("The run is held.") if after["status"] == "held" else english("The run is struck.")
        case "ban" if after["banned"] and after["until"]:
            return english("Banned until {until}.", until=in_utc(after["until"]))
        case "ban" if after["banned"]:
            return english("Banned for good.")
        case "ban":
            return english("The ban has run out.") if line.action == "ban_ended" else english("The ban is lifted.")
        case "name":
            lock = english("The name is locked.") if after["locked"] else english("The name is unlocked.")
            old, new = before["name"], after["name"]
            return (
                english("Renamed from {old} to {new}. {notice}", old=old, new=new, notice=lock) if old != new else lock
            )
        case "role":
            return english("Made a moderator.") if after["moderator"] else english("No longer a moderator.")
        case "case" if after["kind"] == "appeal":
            return english("The appeal waits again.") if after["waiting"] else english("The appeal is rejected.")
        case "case":
            return english("The report waits again.") if after["waiting"] else english("The report is rejected.")
        case "word" if after["barred"]:
            return english("The word {word} is barred.", word=line.subject_key)
        case "word":
            return english("The word {word} is allowed.", word=line.subject_key)
    if after["withdrawn"]:
        return english("Invitation {code} is withdrawn.", code=line.subject_key)
    return english("Invitation {code} is open.", code=line.subject_key)
