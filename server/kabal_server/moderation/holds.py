"""A hold's life: whoever can rule on it is told, and if nobody does, it ends by itself."""

import logging
import os
import shlex
import shutil
import subprocess
import sysconfig
from functools import cache
from pathlib import Path
from typing import Final

from kabal_protocol.moderation.parts import NoticeKind
from kabal_server.accounts.bans import in_utc
from kabal_server.core.settings import ServerSettings
from kabal_server.core.transaction import Transaction, Transactions
from kabal_server.tournaments import repo as tournaments_repo

from . import holds_repo, repo
from .actions import Order, act
from .holds_repo import Hold
from .notices import notify, unread_notices

log = logging.getLogger("kabal")
LOOK_AGAIN_MS: Final = 3_600_000
"""At a hold that is due, but may not end."""


async def begin(transactions: Transactions, run_ids: list[str], settings: ServerSettings) -> bool:
    """Whether anyone has been left a notice."""
    holds, ends, told = await transactions.write(_tell_rulers, run_ids)
    for hold in holds:
        until = f"until {in_utc(ends)}, unless someone rules on it" if hold.may_end else "until someone rules on it"
        log.warning("Run %s by %r is held %s. %s", hold.run_id, hold.name, until, hold.reason)
        # On a line of its own, so that nothing that a player wrote can be pasted with it.
        where = " where KABAL_DATABASE is set" if settings.database else ""
        log.warning("To release it, run this%s: %s", where, _release_command(hold.run_id, settings))
    return told


async def end(transactions: Transactions, run_id: str) -> None:
    if await transactions.write(_end_if_it_may, run_id):
        log.info("Nobody ruled on run %s in seven days, so its hold has ended.", run_id)


async def hold_late(tx: Transaction, run_id: str, reason: str) -> None:
    """For a run that has counted unjudged. A ruling that has been made on it meanwhile stands."""
    await tx.db.lock("moderation")
    if await repo.latest_about(tx.db, "run", run_id) is None:
        await act(tx, None, Order("held_late", reason, run=run_id))


async def _tell_rulers(tx: Transaction, run_ids: list[str]) -> tuple[list[Hold], int, bool]:
    await tx.db.lock("moderation")
    holds = await holds_repo.start_holds(tx.db, run_ids, ends := tx.wall + holds_repo.HOLD_MS)
    told = [await _remind(tx, it.id, holds, "held_for_moderators") for it in await repo.moderators(tx.db)]
    for code in {hold.tournament for hold in holds if hold.tournament}:
        name = (await tournaments_repo.tournament_by_code(tx.db, code)).name
        its = [hold for hold in holds if hold.tournament == code]
        for member in await tournaments_repo.members_of(tx.db, code):
            if member.organiser:
                told.append(await _remind(tx, member.player_id, its, "held_for_organisers", tournament=code, name=name))
    return holds, ends, any(told)


async def _remind(tx: Transaction, ruler_id: str, holds: list[Hold], kind: NoticeKind, **params: str) -> bool:
    """One unread notice serves for a whole queue, so that a cheat's many holds cannot push out anyone's other news."""
    unread = (await unread_notices(tx.db, ruler_id)).notices
    if all(it.player_id == ruler_id for it in holds) or any((it.kind, it.params) == (kind, params) for it in unread):
        return False
    await notify(tx, ruler_id, kind, after_recount_of=None, **params)
    return True


async def _end_if_it_may(tx: Transaction, run_id: str) -> bool:
    await tx.db.lock("moderation")
    due = await holds_repo.put_off(tx.db, run_id, tx.wall, tx.wall + LOOK_AGAIN_MS)
    if due and await holds_repo.end_of(tx.db, run_id):
        return bool(await act(tx, None, Order("hold_ended", run=run_id)))
    return False


def _release_command(run_id: str, settings: ServerSettings) -> str:
    """With whole paths, for `make run` puts nothing on the PATH. A cluster's address has a password, so is left out."""
    kabal, data = _whole_paths(settings.data)
    words = [kabal, "admin", "release", run_id, *([] if settings.database else ["--data", data])]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


@cache
def _whole_paths(data: Path) -> tuple[str, str]:
    return shutil.which("kabal", path=sysconfig.get_path("scripts")) or "kabal", str(data.resolve())
