"""Everything that a moderator or the operator can do. Each action is checked, done and logged in one transaction."""

from dataclasses import dataclass
from typing import Final, NamedTuple

from kabal_engine import Refusal
from kabal_engine.refusal import quoted
from kabal_protocol.codes import bare_code, read_code
from kabal_protocol.moderation.parts import LoggedAction
from kabal_protocol.tournaments.parts import TableEffect
from kabal_server.accounts import restrictions_repo as restrictions
from kabal_server.accounts.invitations import new_invitation_code, read_invitation
from kabal_server.accounts.name_policy import check_new_name, read_barred_word
from kabal_server.accounts.names import clean_line, clean_name
from kabal_server.accounts.players import find_player
from kabal_server.contests.repo import run_by_id
from kabal_server.core.database import Db
from kabal_server.core.days import DAY_MS
from kabal_server.core.transaction import Snapshot, Transaction
from kabal_server.tournaments.referrals import effect_of, refer_ruling

from . import groups_repo, repo
from .repo import Line, State
from .subjects import SUBJECTS, awaits_ruling

INVITATION_MS: Final = 14 * DAY_MS
MOST_INVITATIONS: Final = 500
OPERATORS_SUBJECTS: Final = ("role", "word")


@dataclass(frozen=True)
class Order:
    """What is to be done. The fields mean what they do in the `moderate` request."""

    action: LoggedAction
    reason: str | None = None
    run: str | None = None
    player: str | None = None
    name: str | None = None
    case: str | None = None
    code: str | None = None
    word: str | None = None
    number: int | None = None
    duration_ms: int | None = None
    uses: int = 1
    confirm: bool = False

    def needs(self, field: str) -> str:
        if not (value := getattr(self, field)):
            raise Refusal.of("bad_moderation.needs", action=self.action, field=field)
        return str(value)


class _Change(NamedTuple):
    """The part of a `Line` that an order decides."""

    subject: str
    subject_key: str
    state_after: State
    """What is left out stays as it is."""
    player_id: str | None = None
    run_id: str | None = None
    reverses: int | None = None


async def is_moderator(db: Db, player_id: str) -> bool:
    return any(moderator.id == player_id for moderator in await repo.moderators(db))


async def check_moderator(db: Db, player_id: str) -> None:
    if not await is_moderator(db, player_id):
        raise Refusal.of("not_moderator")


async def why_not(db: Db, moderator_id: str, subject: str, player_id: str | None) -> Refusal | None:
    """Why a moderator may not change this, if they may not."""
    if player_id == moderator_id:
        return Refusal.of("own_case")
    if player_id and subject in ("ban", "name"):
        if await repo.is_house_bot(db, player_id):
            return Refusal.of("bad_moderation.house_bot")
        if await repo.has_role(db, player_id):
            return Refusal.of("not_moderator.operator_only")
    return Refusal.of("not_moderator.operator_only") if subject in OPERATORS_SUBJECTS else None


async def act(tx: Transaction, by_id: str | None, order: Order) -> Line | None:
    """`by_id` is a moderator's, or None for the operator. Returns None if things already stood that way."""
    await tx.db.lock("moderation")
    reason = clean_line(order.reason or "") or None
    if by_id:
        await check_moderator(tx.db, by_id)
        if not reason:
            raise Refusal.of("bad_moderation.no_reason")
    change = await _change_for(tx, order, reason, by_operator=not by_id)
    if by_id and (refusal := await why_not(tx.db, by_id, change.subject, change.player_id)):
        raise refusal
    if change.player_id:
        await tx.db.lock(change.player_id)
    subject = SUBJECTS[change.subject]
    before = await subject.read(tx.db, change.subject_key)
    if (after := before | change.state_after) == before and not await _settles_something(tx.db, change):
        return None
    table, unattended = None, order.action in ("hold_ended", "held_late")
    if change.subject == "run":
        table = await refer_ruling(
            tx.db, change.subject_key, after["status"], confirm=order.confirm, unattended=unattended
        )
    number, decided = await repo.next_number(tx.db), change._replace(state_after=after)._asdict()
    line = Line(number, tx.wall, order.action, by_id, reason=reason, state_before=before, table=table, **decided)
    await repo.add_line(tx.db, line)
    await subject.put(tx, line)
    if change.reverses and change.player_id:
        await repo.reopen_cases(tx.db, change.player_id, change.reverses)
    return line


async def foresee(at: Snapshot, order: Order, organiser_id: str | None = None) -> TableEffect | None:
    """What a release, a strike or a reversal would do to a tournament."""
    if order.action == "reverse":
        change = await _reversal(at, int(order.needs("number")))
    else:
        change = await _ruling(at.db, order, {"status": "struck" if order.action == "strike" else "ok"})
    if change.subject != "run":
        return None
    return await effect_of(at.db, change.subject_key, change.state_after["status"], by=organiser_id)


async def end_ban(tx: Transaction, player_id: str) -> None:
    """If it has run out, and nobody has lengthened it meanwhile."""
    await tx.db.lock("moderation", player_id)
    if (ban := await restrictions.ban_of(tx.db, player_id)) and ban.until and ban.until <= tx.wall:
        await act(tx, None, Order("ban_ended", player=player_id))


async def _settles_something(db: Db, change: _Change) -> bool:
    if change.subject == "run" and change.player_id:
        return bool(change.reverses) or await awaits_ruling(db, change.player_id, change.subject_key)
    return False


async def _change_for(tx: Transaction, order: Order, reason: str | None, *, by_operator: bool) -> _Change:
    match order.action:
        case "release" | "hold_ended":
            return await _ruling(tx.db, order, {"status": "ok", "reason": None})
        case "held_late":
            return await _ruling(tx.db, order, {"status": "held", "reason": reason})
        case "strike":
            return await _ruling(tx.db, order, {"status": "struck", "reason": reason})
        case "ban":
            until = tx.wall + order.duration_ms if order.duration_ms else None
            return await _to_account(tx.db, order, "ban", {"banned": True, "until": until, "reason": reason})
        case "unban" | "ban_ended":
            return await _to_account(tx.db, order, "ban", {"banned": False})
        case "rename":
            name = clean_name(order.needs("name") if order.name is None else order.name)
            if not by_operator:
                await check_new_name(tx.db, name, bot=False)
            return await _to_account(tx.db, order, "name", {"name": name, "locked": True})
        case "unlock_name":
            return await _to_account(tx.db, order, "name", {"locked": False})
        case "grant" | "ungrant":
            return await _to_account(tx.db, order, "role", {"moderator": order.action == "grant"})
        case "bar" | "unbar":
            return _Change("word", read_barred_word(order.word or ""), {"barred": order.action == "bar"})
        case "dismiss":
            if not (case := await repo.case_by_id(tx.db, bare_code(order.needs("case")).lower())):
                raise Refusal.of("bad_moderation.no_case", case=quoted(order.needs("case")))
            return _Change("case", case.case, {"waiting": False}, case.player.id, case.run)
        case "invite":
            return _Change("invitation", await _new_invitation(tx, order, reason), {"withdrawn": False})
        case "uninvite":
            if not await restrictions.invitation_by_code(tx.db, code := read_invitation(order.needs("code"))):
                raise Refusal.of("bad_moderation.no_invitation", code=quoted(order.needs("code")))
            return _Change("invitation", code, {"withdrawn": True})
        case "close" | "reopen":
            if not (group := await groups_repo.group_by_code(tx.db, read_code(order.needs("code")))):
                raise Refusal.of("bad_moderation.no_group", code=quoted(order.needs("code")))
            return _Change(group.kind, group.code, {"closed": order.action == "close"})
        case "reverse":
            return await _reversal(tx, int(order.needs("number")))


async def _ruling(db: Db, order: Order, state: State) -> _Change:
    run = await run_by_id(db, bare_code(order.needs("run")).lower())
    if run is None or run.outcome is None:
        raise Refusal.of("unknown_run.ended", run=quoted(order.needs("run")))
    return _Change("run", run.id, state, run.player_id, run.id)


async def _to_account(db: Db, order: Order, subject: str, state: State) -> _Change:
    player = await find_player(db, order.needs("player"))
    return _Change(subject, player.id, state, player.id)


async def _new_invitation(tx: Transaction, order: Order, note: str | None) -> str:
    if len(await restrictions.working_invitations(tx.db, tx.wall)) >= MOST_INVITATIONS:
        raise Refusal.of("server_full.invitations", most=MOST_INVITATIONS)
    code = new_invitation_code()
    await restrictions.add_invitation(tx.db, code, note, order.uses, tx.wall + (order.duration_ms or INVITATION_MS))
    return code


async def _reversal(at: Snapshot, number: int) -> _Change:
    if not (line := await repo.line_by_number(at.db, number)):
        raise Refusal.of("bad_moderation.no_line", number=number)
    if (later := await repo.latest_about(at.db, line.subject, line.subject_key)) != number:
        raise Refusal.of("bad_moderation.overtaken", later=later)
    if not (line.state_before and await SUBJECTS[line.subject].read(at.db, line.subject_key)):
        raise Refusal.of("bad_moderation.gone")
    if line.state_before.get("banned") and (line.state_before["until"] or at.wall + 1) <= at.wall:
        raise Refusal.of("bad_moderation.ban_over")
    return _Change(line.subject, line.subject_key, line.state_before, line.player_id, line.run_id, number)
