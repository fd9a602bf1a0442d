"""Appeals, reports, notices and the moderators' log, in words."""

from kabal_protocol.moderation.messages import CaseFiled, Moderated, RunReview
from kabal_protocol.moderation.parts import (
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
from kabal_protocol.parts import Player
from kabal_protocol.tournaments.parts import TableEffect

from .contests import contest_name, how_it_ended, title, why_it_does_not_count
from .formatting import moment
from .language import t
from .server_words import keyed_text, phrase_text
from .words import in_words

NO_MODERATOR = t(
    "This server has no moderator to decide it, so it waits for the person who runs the server. Tell them if you can."
)


def describe_filed(filed: CaseFiled) -> str:
    sent = (
        t("Your appeal has been sent, and you will be told the outcome.")
        if filed.case.kind == "appeal"
        else t("Your report has been sent, and you will be told the outcome.")
    )
    return sent if filed.moderated else f"{sent} {NO_MODERATOR}"


def describe_blocked(blocked: list[Player]) -> str:
    return (
        t("You have blocked: {names}.", names=", ".join(it.name for it in blocked))
        if blocked
        else t("You have blocked nobody.")
    )


def notice_text(notice: PlayerNotice) -> str:
    text = phrase_text(notice)
    if notice.kind == "held_for_organisers":
        return f"{text} {t('To see it: kabal tournament show {code} --runs', code=notice.params['tournament'])}"
    if notice.kind == "held_for_moderators":
        return f"{text} {t('In a browser, your account page leads to it.')}"
    return text


def describe_notice(notice: PlayerNotice) -> str:
    return f"{moment(notice.time)}  {notice_text(notice)}"


def describe_disputed(own: OwnModeration) -> str:
    appeals = {case.run: case.outcome for case in reversed(own.cases) if case.kind == "appeal"}
    lines = []
    for run in own.runs:
        state = t("Your appeal was rejected.") if appeals.get(run.run) else t("Your appeal is waiting.")
        lines += [
            describe_run(run),
            *_indented(
                why_it_does_not_count(run),
                _hold_end(run.status, run.hold_ends),
                *(keyed_text(it.key, it.params, it.sentence) for it in run.signs),
                t("To appeal: kabal appeal {run}", run=run.run) if run.may_appeal else state,
            ),
        ]
    if not own.moderated and None in appeals.values():
        lines.append(NO_MODERATOR)
    return "\n".join(lines) or t("None of your runs is held or struck.")


def describe_run(run: RunSummary) -> str:
    status = "" if run.status == "ok" else f" ({in_words(run.status)})"
    return (
        f"{run.run}  {moment(run.started)}  {contest_name(run.game, run.kind)}: {run.name} {how_it_ended(run)}{status}"
    )


def describe_case(case: Case) -> str:
    sender, topic = f" from {case.by.name}" if case.by else "", f" ({case.topic})" if case.topic else ""
    return f"{case.kind.title()} {case.case}{sender}{topic}, {case.outcome or 'waiting'}: {case.text or 'no words'}"


def describe_item(item: QueueItem) -> str:
    heading = f"{describe_run(item.run)}, suspicion {item.suspicion}" if item.run else item.player.name
    others = item.waiting - len(item.cases)
    return "\n".join([heading, *_indented(*map(describe_case, item.cases), f"And {others} more." if others else None)])


def describe_review(review: RunReview) -> str:
    signs = [f"[{sign.strength}] {sign.sentence}" for sign in review.evidence.signs] if review.evidence else []
    details = [*(signs or ["There is no evidence about this run."]), *map(describe_case, review.cases)]
    replay = f"Its replay: kabal replay {review.run.run}" if review.closed else "Its contest is still open."
    why = review.run.reason, _hold_end(review.run.status, review.hold_ends)
    return "\n".join([describe_run(review.run), *_indented(*why, *details, *map(describe_line, review.log), replay)])


def describe_account(account: Account) -> str:
    ban = account.ban and (f"banned until {moment(account.ban.until)}" if account.ban.until else "banned")
    marks = {
        "bot": account.bot,
        "online": account.online,
        "moderator": account.moderator,
        "name locked": account.name_locked,
    }
    shown = [*(mark for mark, holds in marks.items() if holds), *([ban] if ban else [])]
    return f"{account.id}  {account.name}  {', '.join(shown)}".rstrip()


def describe_room(room: LiveRoom) -> str:
    state, names = "racing" if room.racing else "waiting", ", ".join(it.name for it in room.players)
    return f"{room.code}  {title(room.game)}, {state}: {names}"


def describe_group(group: Group) -> str:
    state = "closed" if group.closed else "ended" if group.ended else "listed" if group.listed else "unlisted"
    organisers = ", ".join(it.name for it in group.organisers) or "nobody"
    return f"{group.code}  {group.name}  {state}, {group.size} in it, organised by {organisers}"


def describe_line(line: LogLine) -> str:
    by_itself = line.action in ("ban_ended", "hold_ended", "held_late")
    who = line.by.name if line.by else "the server" if by_itself else "the operator"
    about = "".join(f" {it}" for it in (line.reverses, line.player and line.player.name, line.run) if it)
    reason = f" Reason: {line.reason}" if line.reason else ""
    return f"{line.number}  {moment(line.time)}  {who}: {line.action}{about}. {line.summary}{reason}"


def describe_invitation(it: Invitation) -> str:
    return f"{it.code}  used {it.used} of {it.uses}, until {moment(it.expires)}  {it.note or ''}".rstrip()


def describe_outcome(outcome: Moderated) -> str:
    if made := outcome.invitation:
        return (
            f"{describe_invitation(made)}\nIn a browser: your server's address, then /#/invitation/{made.code}\n"
            f"In a terminal: kabal account join {made.code} --name NAME --server URL"
        )
    if line := outcome.line:
        summary = f"{line.summary} {outcome.table.text}" if outcome.table else line.summary
        return f"{f'{line.player.name}: ' if line.player else ''}{summary} (Line {line.number} of the log.)"
    return "Nothing needed to be changed."


def describe_losses(effect: TableEffect) -> str:
    """What a ruling would take from others in a tournament, if anything."""
    lines = [
        f"It undoes the match {it.players[0] or '–'} {it.wins[0]}–{it.wins[1]} {it.players[1] or '–'}"
        + (", which is being played now." if it.live else ".")
        for it in effect.undoes
    ]
    lines += [f"It takes the title from {', '.join(effect.dethrones)}."] if effect.dethrones else []
    return "\n".join([f"This changes {effect.name}.", *_indented(*lines)]) if lines else ""


def _hold_end(status: str, ends: int | None) -> str | None:
    if ends:
        return t("If nobody has checked it by {time}, the hold ends by itself.", time=moment(ends))
    return t("It stays held until someone has checked it.") if status == "held" else None


def _indented(*lines: str | None) -> list[str]:
    return [f"    {line}" for line in lines if line]
