"""A hold's life: whoever can rule on it is told, and if nobody does, it ends by itself."""

import logging
import os
import shlex
import shutil
import subprocess
import sysconfig
from typing import Final, NamedTuple

from kabal_protocol.moderation.parts import NoticeKind
from kabal_protocol.parts import Finish
from kabal_server.accounts.bans import in_utc
from kabal_server.contests import repo as contests_repo
from kabal_server.core.settings import ServerSettings
from kabal_server.core.transaction import Transaction, Transactions
from kabal_server.tournaments import repo as tournaments_repo

from . import holds_repo, repo
from .actions import Order, act
from .notices import notify, unread_notices

log = logging.getLogger("kabal")
LOOK_AGAIN_MS: Final = 3_600_000
"""At a hold that is due, but may not end."""


class _Told(NamedTuple):
    run: Finish
    ends: int | None


async def begin(transactions: Transactions, run_id: str, settings: ServerSettings) -> None:
    if told := await transactions.write(_tell_rulers, run_id):
        until = f"until {in_utc(told.ends)}, unless someone rules on it" if told.ends else "until someone rules on it"
        log.warning("Run %s by %r is held %s. %s", run_id, told.run.name, until, told.run.reason)
        # On a line of its own, so that nothing that a player wrote can be pasted with it.
        where = " where KABAL_DATABASE is set" if settings.database else ""
        log.warning("To release it, run this%s: %s", where, _release_command(run_id, settings))


async def end(transactions: Transactions, run_id: str) -> None:
    if await transactions.write(_end_if_it_may, run_id):
        log.info("Nobody ruled on run %s in seven days, so its hold has ended.", run_id)


async def hold_late(tx: Transaction, run_id: str, reason: str) -> None:
    """For a run that has counted unjudged. A ruling that has been made on it meanwhile stands."""
    await tx.db.lock("moderation")
    if await repo.latest_about(tx.db, "run", run_id) is None:
        await act(tx, None, Order("held_late", reason, run=run_id))


async def _tell_rulers(tx: Transaction, run_id: str) -> _Told | None:
    await tx.db.lock("moderation")
    if not await holds_repo.start_hold(tx.db, run_id, tx.wall + holds_repo.HOLD_MS):
        return None
    run = await contests_repo.finish_of(tx.db, run_id)
    for moderator in await repo.moderators(tx.db):
        await _remind(tx, moderator.id, run, "held_for_moderators")
    contest = await contests_repo.contest_by_id(tx.db, run.contest)
    if contest.code and (code := await tournaments_repo.public_code(tx.db, contest.code)):
        name = (await tournaments_repo.tournament_by_code(tx.db, code)).name
        for member in await tournaments_repo.members_of(tx.db, code):
            if member.organiser:
                await _remind(tx, member.player_id, run, "held_for_organisers", tournament=code, name=name)
    return _Told(run, await holds_repo.end_of(tx.db, run_id))


async def _remind(tx: Transaction, ruler_id: str, run: Finish, kind: NoticeKind, **params: str) -> None:
    """One unread notice serves for a whole queue, so that a cheat's many holds cannot push out anyone's other news."""
    unread = (await unread_notices(tx.db, ruler_id)).notices
    if ruler_id != run.player and not any((it.kind, it.params) == (kind, params) for it in unread):
        await notify(tx, ruler_id, kind, after_recount_of=None, **params)


async def _end_if_it_may(tx: Transaction, run_id: str) -> bool:
    await tx.db.lock("moderation")
    due = await holds_repo.put_off(tx.db, run_id, tx.wall, tx.wall + LOOK_AGAIN_MS)
    if due and await holds_repo.end_of(tx.db, run_id):
        return bool(await act(tx, None, Order("hold_ended", run=run_id)))
    return False


def _release_command(run_id: str, settings: ServerSettings) -> str:
    """With whole paths, for `make run` puts nothing on the PATH. A cluster's address has a password, so is left out."""
    kabal = shutil.which("kabal", path=sysconfig.get_path("scripts")) or "kabal"
    data = [] if settings.database else ["--data", str(settings.data.resolve())]
    words = [kabal, "admin", "release", run_id, *data]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
