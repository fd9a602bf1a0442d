"""Chooses the sentence for a notice, and for a line of the log."""

from typing import Any

from kabal_engine.wording import Sentence
from kabal_protocol.moderation.parts import NoticeKind
from kabal_server.accounts.bans import in_utc

from .repo import Line


def notice_text(kind: NoticeKind, params: dict[str, Any]) -> Sentence:
    """A `ruling` says why the run's tournament does not follow this one."""
    notice = Sentence.of(f"notice.{kind}{'_apart' if 'ruling' in params else ''}", **params)
    if params.get("by_itself"):
        return Sentence.of("notice.by_itself", notice=notice)
    reason = params.get("reason")
    return Sentence.of("notice.with_reason", notice=notice, reason=reason) if reason else notice


def summary_of(line: Line) -> Sentence:
    key, before, after = line.subject_key, line.state_before, line.state_after
    match line.subject:
        case _ if not after:
            return Sentence.of("log.deleted")
        case "run" if line.action == "hold_ended":
            return Sentence.of("log.hold_ended")
        case "run" if after["status"] == "ok":
            return Sentence.of("log.counts")
        case "run":
            return Sentence.of("log.held" if after["status"] == "held" else "log.struck")
        case "ban" if after["banned"] and after["until"]:
            return Sentence.of("log.banned_until", until=in_utc(after["until"]))
        case "ban" if after["banned"]:
            return Sentence.of("log.banned")
        case "ban":
            return Sentence.of("log.ban_ended" if line.action == "ban_ended" else "log.unbanned")
        case "name":
            lock = Sentence.of("log.name_locked" if after["locked"] else "log.name_unlocked")
            old, new = before["name"], after["name"]
            return Sentence.of("log.renamed", old=old, new=new, notice=lock) if old != new else lock
        case "role":
            return Sentence.of("log.moderator" if after["moderator"] else "log.not_moderator")
        case "case" if after["kind"] == "appeal":
            return Sentence.of("log.appeal_waits" if after["waiting"] else "log.appeal_rejected")
        case "case":
            return Sentence.of("log.report_waits" if after["waiting"] else "log.report_rejected")
        case "tournament":
            return Sentence.of(
                "log.tournament_closed" if after["closed"] else "log.tournament_reopened", name=after["name"], code=key
            )
        case "club":
            return Sentence.of(
                "log.club_closed" if after["closed"] else "log.club_reopened", name=after["name"], code=key
            )
        case "word":
            return Sentence.of("log.barred" if after["barred"] else "log.allowed", word=key)
    return Sentence.of("log.uninvited" if after["withdrawn"] else "log.invited", code=key)
